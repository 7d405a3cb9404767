package studio_test

import (
	"testing"

	"github.com/hapi/hapi/internal/testkit/chromium"
)

// streamer gives the page a streamer for a map of 3,000 x 1,000 pixels, whose tiles come when the test says.
const streamer = `import("/static/tiles.js").then(({ Tiles }) => {
	const waiting = [];
	const paint = (area, level) => new Promise((resolve) => waiting.push(() => resolve(new ImageData(
		Math.min(area.width, 3000 - area.x) >> level, Math.min(area.height, 1000 - area.z) >> level))));
	window.tiles = new Tiles(new OffscreenCanvas(1, 1).getContext("webgl2"), paint, () => {});
	window.show = (x, zoom) => {
		const pictures = tiles.show({ x, z: 600, width: 700, height: 900 }, zoom, { x: 3000, z: 1000 });
		return pictures.map(({ area }) => area.x + "+" + area.width).join(" ") + "; loading " + tiles.loading;
	};
	window.deliver = (count) => new Promise((resolve) => {
		for (const answer of waiting.splice(0, count)) answer();
		setTimeout(resolve);
	});
	return true;
})`

func TestTilesStream(t *testing.T) {
	t.Parallel()
	tab := chromium.Start(t)
	tab.Open(serveDemo(t).url)
	chromium.Eval[bool](tab, streamer)
	for _, step := range []struct{ why, script, want string }{
		{"three at most are fetched", "show(1900, 1)", "; loading 3"},
		{"the coarsest comes first, and stands in", "deliver(1).then(() => show(1900, 1))", "0+2976; loading 3"},
		{"a fine tile lies over it", "deliver(1).then(() => show(1900, 1))", "0+2976 1536+512; loading 2"},
		{"the last is cut at the edge", "deliver(2).then(() => show(1900, 1))", "1536+512 2048+512 2560+440; loading 0"},
		{"a changed tile shows until it is replaced", "tiles.invalidate((area) => area.x == 2048), show(1900, 1)", "1536+512 2048+512 2560+440; loading 1"},
		{"an answer from before a new map is dropped", "tiles.clear(), deliver(1).then(() => show(0, 0.5))", "; loading 2"},
		{"half the zoom takes tiles twice as wide", "deliver(2).then(() => show(0, 0.5))", "0+1024; loading 0"},
	} {
		if got := chromium.Eval[string](tab, step.script); got != step.want {
			t.Fatalf("%s: got %q, want %q", step.why, got, step.want)
		}
	}
}
