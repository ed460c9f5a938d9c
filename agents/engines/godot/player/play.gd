extends SceneTree
## Plays one of the games of agents/engines/game, and prints what the Rust one does.

const Siege := preload("siege.gd")
const Overhead := preload("overhead.gd")


func _initialize() -> void:
	var horde := Horde2D.new()
	horde.auto_step = false
	root.add_child(horde)
	var is_played := false
	match Array(OS.get_cmdline_user_args()):
		["siege"]:
			is_played = Siege.new().play(horde)
		["overhead"]:
			is_played = Overhead.play(horde, func() -> int: return horde.get_positions().size())
		["multimesh"]:
			var multimesh := MultiMesh.new()
			is_played = Overhead.play(horde, func() -> int: return horde.fill_multimesh(multimesh))
		_:
			printerr("name a game after `--`: siege, overhead or multimesh")
	if is_played and Horde2D.get_last_error().is_empty():
		print("hash ", String.num_uint64(horde.get_state_hash(), 16).lpad(16, "0"))
		quit()
	else:
		quit(1)
