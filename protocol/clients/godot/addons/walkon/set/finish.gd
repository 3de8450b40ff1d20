# What scenery.shader paints on a face. A kit's tag is one of these, and a number that it explains.

enum {
	PLAIN,
	GLOW,
	# Its number is the height of a storey, and is negative over a shop.
	FACADE,
	ROOF,
	STRIPES,
	LEAVES,
	WATER,
	PAVING,
	COBBLES,
	GRAIN,
	TILES,
	CARPET,
}

const STONE := Color("cdc2ae")
const TRIM := Color("f0e8d9")
const WOOD := Color("a87b51")
const DARK_WOOD := Color("775840")
const IRON := Color("3c4345")
const WATER_COLOR := Color("6fb3c4")
const GREENS := ["7fa058", "6f9656", "8faa60"]
const BLOSSOMS := ["e0627a", "f0c24f", "f5ede0", "a77fc4"]
const AWNINGS := ["c4534a", "4a8b81", "dba23c", "547aa6", "7d9b52"]
