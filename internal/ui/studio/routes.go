package studio

import (
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/maps/mapedit"
	"github.com/hapi/hapi/vfs"
)

// handler answers one request. An error becomes the error page.
type handler func(*request) error

// given makes a route for a handler that starts from what find returns.
func given[T any](find func(*request) (T, error), handle func(*request, T) error) handler {
	return func(q *request) error {
		found, err := find(q)
		if err != nil {
			return err
		}
		return handle(q, found)
	}
}

func theCatalog(q *request) (*catalog.Catalog, error) { return q.view.Catalog() }
func theLibrary(q *request) (*mapedit.Library, error) { return q.project.maps.libraryFor(q.view) }
func theFile(q *request) (vfs.Layer, error)           { return q.layer(q.query.Get("source")) }

// routes lists what is served once an install is open.
func routes() map[string]handler {
	return map[string]handler{
		"GET /{$}":       given(theCatalog, (*request).home),
		"GET /search":    given(theCatalog, (*request).search),
		"GET /stamp":     func(q *request) error { return q.send("text/plain", []byte(q.stamp())) },
		"GET /archive":   (*request).archive,
		"GET /conflicts": (*request).conflicts,
		"GET /check":     (*request).check,

		"GET /play":       (*request).showGame,
		"POST /play":      (*request).startGame,
		"POST /play/stop": (*request).stopGame,

		"GET /mods":             (*request).mods,
		"GET /mods/move":        (*request).previewMove,
		"POST /mods/move":       (*request).applyMove,
		"POST /mods/upload":     (*request).uploadAddOn,
		"GET /mods/fingerprint": (*request).downloadFingerprint,
		"POST /mods/compare":    (*request).compareFingerprint,

		"GET /saves":       (*request).saves,
		"GET /saves/radar": given(theFile, (*request).radar),

		"GET /files":   (*request).files,
		"GET /file":    (*request).file,
		"GET /raw":     given(theFile, (*request).raw),
		"GET /sound":   given(theFile, (*request).sound),
		"GET /gltf":    (*request).exportModel,
		"GET /zip":     (*request).zip,
		"GET /picture": given(theFile, (*request).picture),

		"GET /defs/{kind}":     given(theListing, (*request).definitions),
		"POST /defs/{kind}":    (*request).csvIn,
		"GET /def/{kind}":      (*request).definition,
		"POST /def/{kind}":     (*request).setFigures,
		"GET /compare/{kind}":  (*request).compare,
		"GET /copies/{kind}":   (*request).compareCopies,
		"GET /csv/{kind}":      given(theListing, (*request).csvOut),
		"GET /portrait/{kind}": (*request).portrait,
		"GET /button":          given(theFile, (*request).buttonPicture),

		"GET /field": given(theCatalog, (*request).field),
		"GET /duel":  given(theCatalog, (*request).duel),

		"GET /edit":  (*request).edit,
		"POST /edit": (*request).save,

		"GET /workspace":         (*request).changes,
		"POST /workspace/copy":   given(theFile, (*request).copyIn),
		"POST /workspace/upload": (*request).upload,
		"POST /workspace/revert": (*request).revert,
		"POST /workspace/move":   (*request).move,
		"GET /workspace/history": (*request).history,
		"POST /workspace/redo":   (*request).redo,
		"POST /workspace/undo":   (*request).undo,

		"POST /replace/drop":   (*request).dropArt,
		"GET /replace":         (*request).replaceArt,
		"POST /replace":        (*request).replaceArt,
		"GET /replace/picture": (*request).replacedPicture,

		"GET /build":          (*request).build,
		"POST /build":         (*request).build,
		"GET /actions":        given(theCatalog, (*request).actions),
		"GET /action/{name}":  (*request).action,
		"POST /action/{name}": (*request).action,

		"GET /campaigns": given(theCatalog, (*request).campaigns),
		"GET /ai":        (*request).computerPlayer,
		"GET /screen":    given(theFile, (*request).screenPicture),
		"POST /balance":  (*request).chooseBalance,

		"GET /mapping":          given(theLibrary, (*request).mapping),
		"POST /mapping/new":     given(theLibrary, (*request).newMap),
		"POST /mapping/discard": (*request).discardDraft,
		"GET /map":              (*request).mapEditor,

		"GET /api/map":          onMap((*request).mapState),
		"PATCH /api/map":        onMap((*request).changeMap),
		"POST /api/map/save":    onMap((*request).saveMap),
		"GET /api/map/picture":  onMap((*request).paintMap),
		"GET /api/map/obstacle": onMap((*request).obstacle),
		"GET /api/map/check":    onMap((*request).checkMap),
		"GET /api/map/download": onMap((*request).downloadMap),
		"GET /api/map/overlay":  onMap((*request).overlay),
		"GET /api/map/fairness": onMap((*request).fairness),
		"PUT /api/map/copied":   onMap((*request).copyArea),
		"GET /api/map/library":  inLibrary((*request).mapLibrary),
		"GET /api/map/feature":  inLibrary((*request).featureArt),
		"GET /api/map/unit":     inLibrary((*request).unitArt),
		"GET /api/map/section":  inLibrary((*request).sectionArt),
		"POST /api/map/section": inLibrary((*request).importSection),

		"GET /export":          (*request).forecast,
		"GET /export/download": (*request).export,

		"GET /": func(*request) error { return notFoundf("There is no such page.") },
	}
}
