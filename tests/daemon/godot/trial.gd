# The base of the scripts that godot.test.mjs runs. It prints PASSED only if `run` gets to its end.
extends SceneTree

const Axes := preload("res://addons/walkon/axes.gd")
const Client := preload("res://addons/walkon/net/client.gd")


func _initialize() -> void:
	Engine.target_fps = 200
	yield(self, "idle_frame")
	var result = call("run")
	if result is GDScriptFunctionState:
		yield(result, "completed")
	print("PASSED")
	quit()


func expect(what: String, actual, wanted) -> void:
	if actual != wanted:
		print("FAILED: %s is %s, and not %s" % [what, actual, wanted])


func expect_near(what: String, actual: Vector2, wanted: Vector2, metres := 0.02) -> void:
	if not actual.distance_to(wanted) <= metres:
		expect(what, actual, wanted)


# Waits until an expression about the script's own members is true.
func until(condition: String) -> void:
	print("waiting until " + condition)
	var expression := Expression.new()
	expect("the parse of " + condition, expression.parse(condition), OK)
	yield(self, "idle_frame")
	while not expression.execute([], self):
		yield(self, "idle_frame")


func new_client(world: String, token := "") -> Client:
	var client := Client.new()
	client.url = OS.get_environment("WALKON_URL")
	client.world = world
	client.token = token
	root.add_child(client)
	return client
