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

		"GET /saves":       (*request).saves,
		"GET /saves/radar": (*request).radar,

		"GET /files":   (*request).files,
		"GET /file":    (*request).file,
		"GET /raw":     (*request).raw,
		"GET /sound":   (*request).sound,
		"GET /gltf":    (*request).exportModel,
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

		"GET /field": (*request).field,
		"GET /duel":  (*request).duel,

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

		"GET /build":          (*request).build,
		"POST /build":         (*request).build,
		"GET /actions":        (*request).actions,
		"GET /action/{name}":  (*request).action,
		"POST /action/{name}": (*request).action,

		"GET /mapping":          (*request).mapping,
		"POST /mapping/new":     (*request).newMap,
		"POST /mapping/discard": (*request).discardDraft,
		"GET /map":              (*request).mapEditor,
		"GET /map/download":     (*request).downloadMap,

		"GET /api/map":          onMap((*request).mapState),
		"PATCH /api/map":        onMap((*request).changeMap),
		"POST /api/map/save":    onMap((*request).saveMap),
		"GET /api/map/picture":  onMap((*request).paintMap),
		"GET /api/map/obstacle": onMap((*request).obstacle),
		"GET /api/map/check":    onMap((*request).checkMap),
		"GET /api/map/overlay":  onMap((*request).overlay),
		"GET /api/map/fairness": onMap((*request).fairness),
		"PUT /api/map/copied":   onMap((*request).copyArea),
		"GET /api/map/library":  inLibrary((*request).mapLibrary),
		"GET /api/map/feature":  inLibrary((*request).featureArt),
		"GET /api/map/section":  inLibrary((*request).sectionArt),
		"POST /api/map/section": inLibrary((*request).importSection),

		"GET /export":          (*request).forecast,
		"GET /export/download": (*request).export,

		"GET /": func(*request) error { return notFoundf("There is no such page.") },
	}
}
