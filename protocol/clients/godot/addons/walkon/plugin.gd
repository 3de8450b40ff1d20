# Lists the add-on's nodes in the editor's "Create New Node" dialog.
tool
extends EditorPlugin

const NODES := {
	"WalkonClient": ["Node", preload("net/client.gd")],
	"WalkonSet": ["Spatial", preload("set/set.gd")],
	"WalkonCrowd": ["Spatial", preload("crowd/crowd.gd")],
	"WalkonCaptions": ["Control", preload("crowd/captions.gd")],
}


func _enter_tree() -> void:
	for title in NODES:
		add_custom_type(title, NODES[title][0], NODES[title][1], null)


func _exit_tree() -> void:
	for title in NODES:
		remove_custom_type(title)
