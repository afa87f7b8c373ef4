# Loads the material named on the command line, and saves what it holds and two pictures of it.
extends SceneTree


func _initialize() -> void:
	var material: BaseMaterial3D = load(OS.get_cmdline_user_args()[0])
	var slots := ["albedo", "orm", "normal", "emission", "heightmap"]
	var loaded := {
		"class": material.get_class(),
		"name": material.resource_name,
		"textures": slots.filter(func(slot: String) -> bool: return material.get(slot + "_texture") != null),
		"emission": material.emission_energy_multiplier,
		"parallax": snappedf(material.heightmap_scale, 0.01),
	}
	FileAccess.open("res://loaded.json", FileAccess.WRITE).store_string(JSON.stringify(loaded))

	var view := SubViewport.new()
	view.size = Vector2i(128, 128)
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var tile := MeshInstance3D.new()
	tile.mesh = QuadMesh.new()
	tile.material_override = material
	var camera := Camera3D.new()
	camera.position.z = 20
	camera.fov = rad_to_deg(2 * atan(0.5 / 20))
	var sun := DirectionalLight3D.new()
	for node: Node in [tile, camera, sun]:
		view.add_child(node)
	root.add_child(view)
	var turns := {"right": Vector3(0, 55, 0), "top": Vector3(-55, 0, 0)}
	for towards: String in turns:
		sun.rotation_degrees = turns[towards]
		for frame in 3:
			await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png("res://%s.png" % towards)
	quit()
