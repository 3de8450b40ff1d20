extends "trial.gd"

const FrameDecoder := preload("res://addons/walkon/net/frame_decoder.gd")


func run() -> void:
	var file := File.new()
	file.open(ProjectSettings.globalize_path("res://").plus_file("../../vectors/frames.json"), File.READ)
	var vectors: Dictionary = parse_json(file.get_as_text())
	for case in vectors.cases:
		var decoder := FrameDecoder.new(case.actor_count)
		for message in case.messages:
			var result: String = FrameDecoder.Result.keys()[decoder.apply(bytes_of(message.hex))]
			expect(case.name, result.to_lower(), message.result)
			if message.result == "complete":
				var wanted := [message.epoch, message.tick, message.actors]
				var decoded := [decoder.epoch, decoder.tick, rows_of(decoder, vectors.columns)]
				expect(case.name, to_json(decoded), to_json(wanted))
		print("decoded " + case.name)


static func bytes_of(hex: String) -> PoolByteArray:
	var bytes := PoolByteArray()
	for at in range(0, hex.length(), 2):
		bytes.append(("0x" + hex.substr(at, 2)).hex_to_int())
	return bytes


static func rows_of(decoder: FrameDecoder, columns: Array) -> Array:
	var rows := []
	for index in decoder.ids.size():
		var row := [decoder.ids[index], decoder.cells[index]]
		for column in columns.slice(2, columns.size() - 1):
			row.append(decoder.get(column)[row[0]])
		rows.append(row)
	return rows
