# Reads the bits and Exp-Golomb codes of a packed frame, most significant first.
extends Reference

const LONGEST_PREFIX := 30
# Nearly every code is this short, and is read with one look into a table.
const SHORT_BITS := 9

# Whether a code had too many zeroes. Past the end there are only zeroes.
var is_broken := false

# By the first SHORT_BITS of a code.
var _short_lengths := []
var _stream := StreamPeerBuffer.new()
var _size_bits := 0
var _loaded_bits := 0
var _window := 0
var _held_bits := 0


func _init() -> void:
	_stream.big_endian = true
	for start in 1 << SHORT_BITS:
		var zeroes := 0
		while zeroes < SHORT_BITS and start >> (SHORT_BITS - 1 - zeroes) == 0:
			zeroes += 1
		_short_lengths.append(2 * zeroes + 1)


func open(bytes: PoolByteArray) -> void:
	_stream.data_array = bytes + PoolByteArray([0, 0, 0])
	_size_bits = 8 * bytes.size()
	_loaded_bits = 0
	_held_bits = 0
	is_broken = false


# Negative once more has been read than there was.
func bits_left() -> int:
	return _size_bits - _loaded_bits + _held_bits


# Up to 32 bits.
func fixed(count: int) -> int:
	if _held_bits < count:
		_load()
	_held_bits -= count
	return (_window >> _held_bits) & ((1 << count) - 1)


func unsigned() -> int:
	if _held_bits < SHORT_BITS:
		_load()
	var start := (_window >> (_held_bits - SHORT_BITS)) & ((1 << SHORT_BITS) - 1)
	var length: int = _short_lengths[start]
	if length > SHORT_BITS:
		return _long_unsigned()
	_held_bits -= length
	return (start >> (SHORT_BITS - length)) - 1


func signed() -> int:
	var code := unsigned()
	return (code + 1) >> 1 if code & 1 else -(code >> 1)


func skip_padding() -> void:
	_held_bits &= ~7


func _long_unsigned() -> int:
	for zeroes in LONGEST_PREFIX + 1:
		if fixed(1) == 1:
			return (1 << zeroes) + fixed(zeroes) - 1
	is_broken = true
	return 0


func _load() -> void:
	var word := _stream.get_u32() if _loaded_bits < _size_bits else 0
	_window = (_window & 0x7fffffff) << 32 | word
	_loaded_bits += 32
	_held_bits += 32
