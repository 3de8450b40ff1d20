# Draws one part for all who wear it, in one call. An instance holds only its figure's slot.
extends MultiMeshInstance

var _slots := []
var _instances := {}


func _init(mesh: Mesh, bounds: AABB) -> void:
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.custom_data_format = MultiMesh.CUSTOM_DATA_FLOAT
	multimesh.mesh = mesh
	# Only the shader knows where the figures are. A headless Godot has no mesh to bound.
	if multimesh.get_rid().get_id() != 0:
		set_custom_aabb(bounds)


func add(slot: int) -> void:
	_slots.append(slot)
	if _slots.size() > multimesh.instance_count:
		multimesh.instance_count = 2 * _slots.size()
		for instance in _slots.size():
			_write(instance)
	else:
		_write(_slots.size() - 1)
	multimesh.visible_instance_count = _slots.size()


func remove(slot: int) -> void:
	var instance: int = _instances[slot]
	_slots[instance] = _slots[-1]
	_write(instance)
	_slots.pop_back()
	_instances.erase(slot)
	multimesh.visible_instance_count = _slots.size()


func _write(instance: int) -> void:
	_instances[_slots[instance]] = instance
	multimesh.set_instance_custom_data(instance, Color(_slots[instance], 0, 0, 0))
