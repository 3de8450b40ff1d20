# Decodes packed frames, and holds the latest. The protocol's README describes the bits.
extends Reference

enum Result { COMPLETE, PARTIAL, IGNORED, MALFORMED }
enum Record { MOVED, RELABELLED, ARRIVED, LEFT, END }

const BitReader := preload("bit_reader.gd")

const NONE := -1
const VERSION := 1
const KEYFRAME := 1
const LAST_PART := 2
const POSITION_BITS := 20

var epoch := 0
var tick := 0
var is_keyframe := false
# The actors of this frame, and the cell of each.
var ids := []
var cells := []
# Why the last message was malformed.
var fault := ""

# The rest are indexed by actor id. An actor who is not among `ids` keeps its last values.
var x_cm := []
var y_cm := []
var x_step_cm := []
var y_step_cm := []
var heading := []
# Indexes into the scene's symbols, or NONE.
var clip := []
var posture := []
var prop := []
var speech := []
# An object's id, or NONE.
var gaze := []
# An index into the scene's levels, or NONE.
var level := []

var _labels := [clip, posture, prop, speech, gaze, level]
var _bits := BitReader.new()
# The header of the last part, while the stream is unbroken.
var _previous := {}
var _new_ids := []
var _new_cells := []
# How many of `ids` the growing frame has dealt with.
var _used := 0


func _init(actor_count: int) -> void:
	for column in [x_cm, y_cm, x_step_cm, y_step_cm, heading] + _labels:
		column.resize(actor_count)


# Takes one binary message, and gives a Result.
func apply(message: PoolByteArray) -> int:
	var previous := _previous
	_previous = {}
	fault = ""
	_bits.open(message)
	var header := _read_header()
	if fault:
		return Result.MALFORMED
	if not _follows(header, previous):
		return Result.IGNORED
	if header.part == 0:
		_new_ids = []
		_new_cells = []
		_used = ids.size() if header.flags & KEYFRAME else 0
	while _bits.bits_left() > 0 and not fault:
		_read_block(_bits.fixed(16))
	if fault:
		return Result.MALFORMED
	_previous = header
	if not header.flags & LAST_PART:
		return Result.PARTIAL
	epoch = header.epoch
	tick = header.tick
	is_keyframe = header.flags & KEYFRAME != 0
	ids = _new_ids
	cells = _new_cells
	return Result.COMPLETE


# In metres.
func position_of(actor: int) -> Vector2:
	return Vector2(x_cm[actor], y_cm[actor]) / 100.0


func _read_header() -> Dictionary:
	var version := _bits.fixed(8)
	var header := {}
	header.flags = _bits.fixed(8)
	header.part = _bits.fixed(16)
	header.sequence = _bits.fixed(16)
	header.epoch = _bits.fixed(32)
	header.tick = _bits.fixed(32)
	if _bits.bits_left() < 0:
		fault = "its header is cut short"
	elif version != VERSION:
		fault = "it has version %d, and this decoder reads %d" % [version, VERSION]
	elif header.flags > KEYFRAME | LAST_PART:
		fault = "it has an unknown flag"
	return header


static func _follows(header: Dictionary, previous: Dictionary) -> bool:
	if header.flags & KEYFRAME and header.part == 0:
		return true
	if previous.empty():
		return false
	if previous.flags & LAST_PART:
		return header.part == 0 and header.sequence == (previous.sequence + 1) & 0xffff
	return (
		header.part == previous.part + 1
		and header.sequence == previous.sequence
		and header.flags & KEYFRAME == previous.flags & KEYFRAME
	)


func _read_block(cell: int) -> void:
	while _used < cells.size() and cells[_used] < cell:
		_used += 1
	var least_id := 0
	while not fault:
		for _predicted in _bits.unsigned():
			if _advance(cell, 0, 0) == NONE:
				return
		var record := _bits.unsigned()
		if _bits.is_broken or _bits.bits_left() < 0:
			fault = "a block is cut short, or has too long a number"
		elif record <= Record.RELABELLED:
			_read_change(cell, record == Record.RELABELLED)
		elif record == Record.ARRIVED:
			var actor := least_id + _bits.unsigned()
			_read_arrival(cell, actor)
			least_id = actor + 1
		elif record == Record.LEFT:
			_take(cell)
		elif record == Record.END:
			_bits.skip_padding()
			return
		else:
			fault = "it has an unknown record"


# The next of those who were in the cell a frame ago, or NONE.
func _take(cell: int) -> int:
	if _used == cells.size() or cells[_used] != cell:
		fault = "a block passes the last actor of its cell"
		return NONE
	_used += 1
	return ids[_used - 1]


func _advance(cell: int, east_cm: int, north_cm: int) -> int:
	var actor := _take(cell)
	if actor != NONE:
		east_cm += x_step_cm[actor]
		north_cm += y_step_cm[actor]
		x_step_cm[actor] = east_cm
		y_step_cm[actor] = north_cm
		east_cm += x_cm[actor]
		north_cm += y_cm[actor]
		x_cm[actor] = east_cm
		y_cm[actor] = north_cm
		if (east_cm | north_cm) & -(1 << POSITION_BITS):
			fault = "a position is out of range"
		_new_ids.append(actor)
		_new_cells.append(cell)
	return actor


func _read_change(cell: int, is_relabelled: bool) -> void:
	var actor := _advance(cell, _bits.signed(), _bits.signed())
	if actor == NONE:
		return
	heading[actor] = posmod(heading[actor] + _bits.signed(), 360)
	if is_relabelled:
		for label in _labels:
			if _bits.fixed(1) == 1:
				label[actor] = _bits.unsigned() - 1


func _read_arrival(cell: int, actor: int) -> void:
	if actor >= x_cm.size() or _new_ids.size() >= x_cm.size():
		fault = "it has an actor that the scene lacks"
		return
	x_cm[actor] = _bits.fixed(POSITION_BITS)
	x_step_cm[actor] = _bits.signed()
	y_cm[actor] = _bits.fixed(POSITION_BITS)
	y_step_cm[actor] = _bits.signed()
	heading[actor] = _bits.fixed(9) % 360
	for label in _labels:
		label[actor] = _bits.unsigned() - 1
	_new_ids.append(actor)
	_new_cells.append(cell)
