# A request that waits for its reply: var reply = yield(client.request("status"), "replied")
extends Reference

# Comes exactly once. Without a link, the reply is an error with the code `unavailable`.
signal replied(reply)

var op: String


func _init(asked: String) -> void:
	op = asked
