package chromium

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Action is any of chromedp's actions that has no result.
type Action = chromedp.Action[chromedp.Void]

// Text names the link, button, label or summary whose text starts with the given words.
func Text(words string) string {
	return `//*[self::a or self::button or self::label or self::summary][starts-with(normalize-space(), "` + words + `")]`
}

// find waits for an element, and returns a JavaScript expression for it. chromedp's own queries rest on a copy
// of the document, which goes stale when the Back button restores a page.
func (b *Tab) find(element string) string {
	b.t.Helper()
	expression := fmt.Sprintf("document.querySelector(%q)", element)
	if strings.HasPrefix(element, "/") {
		expression = fmt.Sprintf("document.evaluate(%q, document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue", element)
	}
	b.Until(expression)
	return expression
}

// centreOf gives the point at which the mouse would hit an element, or null if it is hidden or covered.
const centreOf = `(element => {
	element.scrollIntoView({block: "center", behavior: "instant"});
	for (const box of element.getClientRects()) {
		const point = [box.x + box.width / 2, box.y + box.height / 2];
		if (element.contains(document.elementFromPoint(...point))) return point;
	}
	return null;
})`

// click waits until the mouse can reach an element, and returns the click.
func (b *Tab) click(element string) Action {
	b.t.Helper()
	centre := centreOf + "(" + b.find(element) + ")"
	if menu := Eval[string](b, b.find(element)+`.closest("nav details:not([open]) > div")?.previousElementSibling.textContent ?? ""`); menu != "" {
		b.Click(fmt.Sprintf("//nav//summary[.=%q]", menu))
	}
	b.Until(centre)
	point := Eval[[2]float64](b, centre)
	return chromedp.MouseClickXY(point[0], point[1])
}

// press puts the focus in an element, and returns the key presses.
func (b *Tab) press(element, keys string) Action {
	b.t.Helper()
	b.Until("(element => (element.focus(), element == document.activeElement))(" + b.find(element) + ")")
	return chromedp.KeyEvent(keys)
}

// Do runs actions that stay on the page.
func (b *Tab) Do(actions ...Action) {
	b.t.Helper()
	b.step("an action", func(ctx context.Context) error { return chromedp.Do(ctx, actions...) })
}

// Load runs an action that loads a page, and checks that the page shows the words.
func (b *Tab) Load(action Action, words ...string) {
	b.t.Helper()
	// chromedp may return while the old page is still there, so that one is marked.
	b.Until("window.isBeingLeft = true")
	b.step("loading a page", func(ctx context.Context) error {
		_, err := chromedp.RunResponse(ctx, action)
		return err
	})
	b.Until(`!window.isBeingLeft && document.readyState == "complete"`)
	text := Eval[string](b, "document.body.innerText")
	for _, word := range words {
		if !strings.Contains(text, word) {
			b.t.Errorf("%q is not on %s", word, b.state())
		}
	}
}

// Open goes to an address, whose page must show the words.
func (b *Tab) Open(address string, words ...string) {
	b.t.Helper()
	b.Load(chromedp.Navigate(address), words...)
}

// Follow clicks the link or button with the given text. The page that it loads must show the words.
func (b *Tab) Follow(text string, words ...string) {
	b.t.Helper()
	b.Load(b.click(Text(text)), words...)
}

// Enter types into an element and presses Enter. The page that this loads must show the words.
func (b *Tab) Enter(element, keys string, words ...string) {
	b.t.Helper()
	b.Load(b.press(element, keys+"\r"), words...)
}

// Back presses the Back button, and waits for the words. A page that the browser has kept is not loaded again.
func (b *Tab) Back(words ...string) {
	b.t.Helper()
	from := Eval[int](b, "(index => (history.back(), index))(navigation.currentEntry.index)")
	b.Until(fmt.Sprintf(`navigation.currentEntry.index < %d && document.readyState == "complete" && !document.querySelector("main.stale")`, from))
	b.Shows(words...)
}

// Click clicks an element, and stays on the page.
func (b *Tab) Click(element string) {
	b.t.Helper()
	b.Do(b.click(element))
}

// Type presses keys in an element.
func (b *Tab) Type(element, keys string) {
	b.t.Helper()
	b.Do(b.press(element, keys))
}

// Fill replaces the value of a field, and sends its input and change events.
func (b *Tab) Fill(element, value string) {
	b.t.Helper()
	const fill = `((field, value) => {
		field.value = value;
		for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {bubbles: true}));
		return field.value;
	})`
	Eval[string](b, fmt.Sprintf("%s(%s, %q)", fill, b.find(element), value))
}

// Choose picks files on disk in a file field.
func (b *Tab) Choose(element string, files ...string) {
	b.t.Helper()
	field := b.find(element)
	b.step("choosing files", func(ctx context.Context) error {
		found, err := chromedp.Call(ctx, runtime.Evaluate, runtime.EvaluateParams{Expression: field})
		if err != nil {
			return err
		}
		_, err = chromedp.Call(ctx, dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: files, ObjectID: found.Result.ObjectID})
		return err
	})
}

// Until waits for a JavaScript condition to hold. It lasts through the loading of another page.
func (b *Tab) Until(condition string) {
	b.t.Helper()
	b.step("waiting for "+condition, func(ctx context.Context) error {
		for {
			holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+condition+")"))
			if holds {
				return nil
			}
			select {
			case <-ctx.Done():
				return errors.Join(ctx.Err(), err)
			case <-time.After(20 * time.Millisecond):
			}
		}
	})
}

// Shows waits until the page shows the words.
func (b *Tab) Shows(words ...string) {
	b.t.Helper()
	for _, word := range words {
		b.Until(fmt.Sprintf("document.body.innerText.includes(%q)", word))
	}
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](b *Tab, expression string) T {
	b.t.Helper()
	var value T
	b.step(expression, func(ctx context.Context) (err error) {
		value, err = chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
		return err
	})
	return value
}

// Download clicks the link or button with the given text, and returns the path of the file once it is whole.
func (b *Tab) Download(text string) string {
	b.t.Helper()
	dir := b.t.TempDir()
	click := b.click(Text(text))
	var path string
	b.step("downloading "+text, func(ctx context.Context) error {
		progress := chromedp.BrowserEvents(ctx, browser.DownloadProgress)
		behavior := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir, EventsEnabled: new(true)}
		if _, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, behavior); err != nil {
			return err
		}
		if err := chromedp.Do(ctx, click); err != nil {
			return err
		}
		for event, err := range progress {
			if err != nil {
				return err
			}
			if event.State != browser.DownloadProgressStateInProgress {
				path = event.FilePath
				break
			}
		}
		if filepath.Dir(path) != dir {
			return fmt.Errorf("no file arrived in %s", dir)
		}
		return nil
	})
	return path
}
