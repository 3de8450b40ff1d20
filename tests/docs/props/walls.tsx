<?xml version="1.0" encoding="UTF-8"?>
<tileset name="walls" tilewidth="16" tileheight="16"><tile id="0" type="wall"/></tileset>
