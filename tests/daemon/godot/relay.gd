extends "trial.gd"


func run() -> void:
	var client := new_client("court")
	yield(client, "joined")
	var request := client.request("edit")
	var loss: Array = yield(client, "dropped")
	expect("the cause", loss[0], "the owner is gone")
	expect("the request in flight", yield(request, "replied").error.code, "unavailable")
	var refusal: Array = yield(client, "dropped")
	expect("the second cause", refusal[0], "no owner yet")
	expect("the wait grows", refusal[1] > loss[1], true)
	expect("the third cause", yield(client, "dropped")[0], "a new relay knows no owner")
	yield(client, "joined")
	client.patience_seconds = 0.2
	expect("the end of a dead link", yield(client, "dropped")[0], "the daemon has been silent for 0.2 s")
