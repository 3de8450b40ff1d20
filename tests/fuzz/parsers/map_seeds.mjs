// Small maps that between them use all that the readers know.
import { deflateSync, gzipSync } from "node:zlib";
import { LANE_TMX, WALLS_TSX } from "../../daemon/maps.mjs";

const TAGS = [
  { building: "yes", name: "Hall", height: "10'6\"", "building:levels": 2, min_height: "1 m" },
  { tags: { place: "square", name: "Hall" } },
  { other_tags: '"leisure"=>"park","layer"=>"0"' },
  { barrier: "hedge", natural: "water" },
  { amenity: "bench", direction: "NE" },
  { amenity: "fountain" },
];

function geometries(place) {
  const ring = (low, high) =>
    [low, low, high, high, low].map((x, corner) => place(x, (corner % 4) % 3 ? high : low));
  const all = Object.entries({
    Point: place(3, 4),
    MultiPoint: ring(1, 2),
    LineString: ring(0, 9),
    MultiLineString: [ring(2, 5).slice(2)],
    Polygon: [ring(0, 30), ring(5, 9)],
    MultiPolygon: [[ring(0, 4)], [ring(6, 25)]],
  }).map(([type, coordinates]) => ({ type, coordinates }));
  return [...all, { type: "GeometryCollection", geometries: all.slice(0, 3) }];
}

export function geojsonSeeds() {
  const inDegrees = geometries((x, y) => [25 + x / 5e4, 60 + y / 1e5]);
  const inMetres = geometries((x, y) => [2782987 + x, 8399738 + y]);
  const collect = (shapes, properties, code) => ({
    type: "FeatureCollection",
    crs: code && { type: "name", properties: { name: `urn:ogc:def:crs:EPSG::${code}` } },
    features: shapes.map((geometry) => ({ type: "Feature", properties, geometry })),
  });
  return [
    ...TAGS.map((tags) => [collect(inDegrees, tags)]),
    ...[3857, 3067].map((code) => [collect(inMetres, TAGS[0], code)]),
    [collect(inDegrees, TAGS[1]), [25, 60, 25.0002, 60.0002]],
    [inDegrees[4]],
  ];
}

const IDS = [1, 2, 0, 0x80000003, 0x20000002, 1];
const SHAPES = [
  { name: "yard", x: 1, y: 2, width: 20, height: 9, rotation: 30 },
  { class: "wall", ellipse: true, x: 0, y: 0, width: 8, height: 6 },
  { x: 9, y: 9, polygon: [0, 1, 2].map((i) => ({ x: 6 * i, y: 4 * i * i })) },
  { name: "door", point: true, x: 8, y: 8 },
  { type: "bench", gid: 1, x: 16, y: 32, width: 16, height: 16 },
];
const SOLID = [
  { name: "collides", value: true },
  { name: "height", value: 3 },
];
const TILESET = {
  firstgid: 1,
  tiles: [
    { id: 0, properties: SOLID },
    { id: 1, objectgroup: { objects: SHAPES.slice(0, 3) } },
    { id: 2, type: "tree" },
  ],
};
const XML_OBJECTS = `<group offsetx="4"><objectgroup name="Walls"><object template="2" x="9" y="3"/>
<object x="1" y="1"><polygon points="0,0 9,1 4,8"/></object><object width="5" height="7"><ellipse/></object>
</objectgroup></group></map>`;
const XML_TEMPLATE = '<template><object type="lamp" width="4" height="4"/></template>';

function packings() {
  const plain = Buffer.from(Uint32Array.from(IDS).buffer);
  // A frame of one block that is stored as it is.
  const zstdHead = [0x28, 0xb5, 0x2f, 0xfd, 0x20, plain.length, (plain.length << 3) | 1, 0, 0];
  const zstd = Buffer.from([...zstdHead, ...plain]);
  return Object.entries({ "": plain, zlib: deflateSync(plain), gzip: gzipSync(plain), zstd }).map(
    ([compression, bytes]) => ({ encoding: "base64", compression, data: bytes.toString("base64") }),
  );
}

export function tiledSeeds() {
  const size = { width: 3, height: 2 };
  const map = (layer, more) => ({
    ...{ type: "map", ...size, tilewidth: 16, tileheight: 16, tilesets: [TILESET], ...more },
    layers: [{ type: "tilelayer", name: "Floor", offsetx: 0, ...size, ...layer }],
  });
  const chunks = [-3, 6].map((x) => ({ x, y: 0, ...size, data: IDS }));
  const layers = [{ type: "objectgroup", objects: [...SHAPES, { template: "1", x: 1, y: 1 }] }];
  const lane = LANE_TMX.replace(/source=".*?"/, 'source="1"');
  const laneWith = (data) =>
    lane.replace(/<layer.*<\/layer>/s, `<layer width="3" height="2">${data}</layer>`);
  const tiles = IDS.map((id) => `<tile gid="${id}"/>`).join("");
  const old = { tileproperties: { 0: { solid: "true" } } };
  return [
    ...packings().flatMap((packing) => [
      [map(packing)],
      [
        laneWith(
          `<data encoding="base64" compression="${packing.compression}">${packing.data}</data>`,
        ),
        WALLS_TSX,
      ],
    ]),
    [map({ chunks, properties: SOLID }, { infinite: true, orientation: "isometric" })],
    [map({ type: "group", layers }), { object: SHAPES[4] }],
    [map({ data: IDS }, { tilesets: [{ firstgid: 1, source: "1" }] }), old],
    [lane.replace("</map>", XML_OBJECTS), WALLS_TSX, XML_TEMPLATE],
    [laneWith(`<data><chunk x="0" y="2" width="3" height="2">${tiles}</chunk></data>`), TILESET],
  ];
}
