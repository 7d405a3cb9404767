package studio_test

import (
	"fmt"
	"image/gif"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/internal/art/demo"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/internal/testkit/chromium"
)

const clock = `document.querySelector("[data-clock=time]").value`

// clickScene clicks so many pixels from the middle of a scene's picture.
func clickScene(tab *chromium.Tab, x, y float64, button string) {
	box := chromium.Eval[[2]float64](tab, `(() => {
		const canvas = document.querySelector("[data-layer=marks]");
		canvas.scrollIntoView({block: "center"});
		const box = canvas.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`)
	tab.Do(chromedp.MouseClickXY(box[0]+x, box[1]+y, chromedp.Button(button)))
}

func TestTheStageInTheBrowser(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	s := serve(t, game)
	tab := chromium.Start(t)
	tab.Open(s.url + "/def/units?name=otter#stage")
	tab.Shows("Fired 0; it has no target")

	tab.Click(chromium.Text("Fire LASER"))
	tab.Shows("Fired 1")
	tab.Click("[data-clock=pause]")
	tab.Click("[data-toggle=move]")
	tab.Click("[data-do=record]")
	for range 4 {
		before := chromium.Eval[string](tab, clock)
		tab.Click("[data-clock=step]")
		tab.Until(fmt.Sprintf("%s != %q", clock, before))
	}
	file := testkit.Must(os.Open(tab.Download("Stop and save")))
	defer file.Close()
	frames := testkit.Must(gif.DecodeAll(file)).Image
	if last := frames[len(frames)-1]; len(last.Palette) < 30 || string(last.Pix) == string(frames[0].Pix) {
		t.Errorf("the GIF has %d frames and %d colours, or shows no motion", len(frames), len(last.Palette))
	}

	// A source that an outside editor saves runs at once, with its breakpoints and its faults.
	tab.Click("[data-clock=pause]")
	testkit.Write(s.work, "scripts/otter.bos", "piece hips;\nstatic-var zero;\nTakeDamage(left)\n{\n\thide hips;\n\tleft = left / zero;\n}\n")
	tab.Shows("has no AimPrimary")
	tab.Click(chromium.Text("Script: source"))
	tab.Shows("hide hips;")
	tab.Click(".listing div:nth-child(5) button")
	tab.Click("[data-do=hit]")
	tab.Until(`document.querySelector(".listing .held")?.textContent.includes("hide hips")`)
	tab.Click("[data-do=next]")
	tab.Shows("hips (hidden)")
	tab.Click("[data-do=continue]")
	tab.Until(`document.querySelector(".listing .fault")?.textContent.includes("left / zero")`)
	tab.Shows("division by zero")
	tab.Click("[data-do=die]")
	tab.Shows("Dead.")
}

func TestTheFieldInTheBrowser(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	s := serve(t, game)
	tab := chromium.Start(t)
	tab.Open(s.url + "/field?map=Twin+Isles&unit=BADGER")
	tab.Shows("Field: Twin Isles")
	clickScene(tab, 0, 0, "left")
	tab.Fill("[name=unit]", "MOLE")
	tab.Fill("[name=side]", "1")
	clickScene(tab, 56, 0, "left")
	clickScene(tab, 0, 0, "right")
	tab.Until(`document.querySelector("[data-list=sides]").rows.length == 2`)
	clickScene(tab, 0, -8, "left")
	tab.Shows("Badger: health 2,400")
	tab.Fill("[data-clock=speed]", "5")
	tab.Shows("kills 1")

	saved := tab.Download("Save scene")
	tab.Open(s.url + "/field?ground=land")
	tab.Shows("Field: open ground")
	tab.Choose("[name=scene]", saved)
	tab.Shows("Field: Twin Isles")
	tab.Until(`document.querySelector("[data-list=sides]").rows.length == 2`)

	tab.Follow("Duel", "First army")
	tab.Fill("[name=first]", "2xBADGER")
	tab.Fill("[name=runs]", "2")
	tab.Enter("[name=second]", "3xOTTER", "2 runs on open ground", "3xOTTER")
	tab.Follow("2")
	tab.Until(`document.querySelector("[data-list=sides]").rows.length == 2`)
	tab.Back("2 runs on open ground")
}

func TestDuelPage(t *testing.T) {
	t.Parallel()
	game := t.TempDir()
	testkit.Check(demo.Write(t.Context(), game))
	s := serve(t, game)
	fetch := func(path string) string {
		response, err := http.Get(s.url + path)
		testkit.Check(err)
		defer response.Body.Close()
		return fmt.Sprint(response.StatusCode, " ", string(testkit.Must(io.ReadAll(response.Body))))
	}
	original := strings.TrimPrefix(fetch("/raw?path=units/badger.fbi"), "200 ")
	testkit.Write(s.work, "units/badger.fbi", strings.Replace(original, "MaxDamage=2400", "MaxDamage=1", 1))
	for path, want := range map[string]string{
		"/duel?first=BADGER&second=2xOTTER&runs=6&compare=on": "score by -100 points",
		"/duel?matrix=BADGER+2xOTTER&runs=2":                  `data-heat="-4"`,
		"/duel?matrix=BADGER+2xOTTER&runs=2&as=csv":           "2xOTTER,1,\n",
		"/duel?first=<b>&second=OTTER":                        "&lt;b&gt;",
		"/duel?first=OTTER&second=OTTER&runs=many":            "must be a whole number",
		"/api/sandbox/gone/scene":                             "404 This scene has been closed",
	} {
		if got := fetch(path); !strings.Contains(got, want) {
			t.Errorf("%s lacks %q: %s", path, want, got)
		}
	}
}
