extends SceneTree
## Runs each method that starts with `test_` in the scripts here that do. Any error fails its test.

const Case := preload("case.gd")


class ErrorLog:
	extends Logger
	var errors: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		error_type: int,
		_script_backtraces: Array[ScriptBacktrace]
	) -> void:
		if error_type != ERROR_TYPE_WARNING:
			errors.append(code + rationale)


var _log := ErrorLog.new()


func _initialize() -> void:
	OS.add_logger(_log)
	await process_frame
	var passed := 0
	var failed := 0
	for file in DirAccess.get_files_at("res://tests"):
		if file.begins_with("test_") and file.ends_with(".gd"):
			var script: GDScript = load("res://tests/" + file)
			failed += int(not script.can_instantiate())
			for method: Dictionary in script.get_script_method_list():
				if method.name.begins_with("test_"):
					var is_good := await _run(script, method.name)
					print("ok    " if is_good else "FAILED", " ", file, " ", method.name)
					passed += int(is_good)
					failed += int(not is_good)
	print("%d passed, %d failed" % [passed, failed])
	quit(1 if failed > 0 or passed == 0 else 0)


func _run(script: GDScript, method: String) -> bool:
	var case: Case = script.new()
	_log.errors.clear()
	case.errors = _log.errors
	root.add_child(case)
	await case.call(method)
	var checks := case.checks
	case.queue_free()
	await process_frame
	return _log.errors.is_empty() and checks > 0
