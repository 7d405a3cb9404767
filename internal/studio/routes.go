package studio

// handler answers one request. An error becomes the error page.
type handler func(*request) error

// routes lists what is served once an install is open.
func routes() map[string]handler {
	return map[string]handler{
		"GET /{$}":       (*request).home,
		"GET /archive":   (*request).archive,
		"GET /conflicts": (*request).conflicts,
		"GET /check":     (*request).check,

		"GET /mods":             (*request).mods,
		"GET /mods/move":        (*request).previewMove,
		"POST /mods/move":       (*request).applyMove,
		"POST /mods/upload":     (*request).uploadAddOn,
		"GET /mods/fingerprint": (*request).downloadFingerprint,
		"POST /mods/compare":    (*request).compareFingerprint,

		"GET /files":   (*request).files,
		"GET /file":    (*request).file,
		"GET /raw":     (*request).raw,
		"GET /zip":     (*request).zip,
		"GET /picture": (*request).picture,

		"GET /defs/{kind}":     (*request).definitions,
		"GET /def/{kind}":      (*request).definition,
		"POST /def/{kind}":     (*request).setFigures,
		"GET /compare/{kind}":  (*request).compare,
		"GET /copies/{kind}":   (*request).compareCopies,
		"GET /csv/{kind}":      (*request).csvOut,
		"POST /csv/{kind}":     (*request).csvIn,
		"GET /portrait/{kind}": (*request).portrait,
		"GET /button":          (*request).buttonPicture,

		"GET /edit":  (*request).edit,
		"POST /edit": (*request).save,

		"GET /workspace":         (*request).changes,
		"POST /workspace/copy":   (*request).copyIn,
		"POST /workspace/upload": (*request).upload,
		"POST /workspace/revert": (*request).revert,
		"POST /workspace/move":   (*request).move,
		"GET /workspace/history": (*request).history,
		"POST /workspace/undo":   (*request).undo,

		"POST /replace/drop":   (*request).dropArt,
		"GET /replace":         (*request).replaceArt,
		"POST /replace":        (*request).replaceArt,
		"GET /replace/picture": (*request).replacedPicture,

		"GET /actions":        (*request).actions,
		"GET /action/{name}":  (*request).action,
		"POST /action/{name}": (*request).action,

		"GET /export":          (*request).forecast,
		"GET /export/download": (*request).export,

		"GET /": func(*request) error { return notFoundf("There is no such page.") },
	}
}
