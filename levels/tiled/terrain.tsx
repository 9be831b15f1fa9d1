<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="terrain.png" width="96" height="16"/>
 <tile id="0" type="floor"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="low"/>
 <tile id="3" type="window"/>
 <tile id="4" type="grass"/>
 <tile id="5" type="door"/>
</tileset>
