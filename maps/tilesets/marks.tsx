<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="Marks" tilewidth="256" tileheight="256" tilecount="16" columns="4" objectalignment="center">
 <image source="marks.png" width="1024" height="1024"/>
</tileset>
