// A small Tiled map whose tileset is a file of its own.
export const LANE_TMX = `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
 <tileset firstgid="1" source="../sets/walls.tsx"/>
 <layer name="Ground" width="8" height="4">
  <data encoding="csv">0,0,0,1,1,1,0,0,${Array(24).fill(2)}</data>
 </layer>
</map>
`;

export const WALLS_TSX = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="walls" tilewidth="16" tileheight="16">
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
</tileset>
`;
