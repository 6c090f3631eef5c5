"""The four scenarios that use the Retinue rules."""
