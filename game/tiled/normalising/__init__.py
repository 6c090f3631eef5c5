"""Second step: any map is rewritten in the small part of TMX that pytmx reads rightly."""
