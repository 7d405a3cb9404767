// Package chromium drives a real browser for tests. Every step waits for what it needs, so a test never sleeps,
// and a step that fails ends the test with the page's address and text.
//
// An element is named by a CSS selector, or by an XPath if the name starts with a slash; see [Text].
package chromium

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long one step may take. It allows for the race detector on a busy machine.
const patience = time.Minute

// Tab is one tab of a browser. A script error on any of its pages fails the test.
type Tab struct {
	t   testing.TB
	ctx context.Context

	mu      sync.Mutex
	faults  []string
	dialogs []string
}

// Start starts a browser that ends with the test, or skips the test if none is installed.
func Start(t testing.TB) *Tab {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH, so the browser test is skipped")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.StartTimeout(patience),
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, quit := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(quit)
	return newTab(ctx, t)
}

// NewTab opens another tab of the same browser.
func (b *Tab) NewTab() *Tab {
	b.t.Helper()
	return newTab(b.ctx, b.t)
}

func newTab(parent context.Context, t testing.TB) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent)
	b := &Tab{t: t, ctx: ctx}
	t.Cleanup(func() {
		closeTab()
		b.mu.Lock()
		defer b.mu.Unlock()
		for _, fault := range b.faults {
			t.Errorf("a script failed: %s", fault)
		}
	})
	if err := chromedp.Listen(ctx, b.hear); err != nil {
		t.Fatalf("the browser does not start: %v", err)
	}
	return b
}

func (b *Tab) hear(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, (&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *page.EventJavascriptDialogOpening:
		b.dialogs = append(b.dialogs, string(e.Type)+": "+e.Message)
		// A listener must not wait for the browser. If the answer fails, so does the step that opened the dialog.
		go func() {
			_, _ = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
		}()
	}
}

// Dialogs returns the dialogs that have opened so far, as "confirm: Are you sure?". Each was accepted.
func (b *Tab) Dialogs() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return append([]string(nil), b.dialogs...)
}

// step runs one step within the time allowed, with the tab in front: the browser draws no frames for the others.
func (b *Tab) step(what string, do func(ctx context.Context) error) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	_, err := chromedp.Call(ctx, page.BringToFront, struct{}{})
	if err == nil {
		err = do(ctx)
	}
	if err != nil {
		b.t.Fatalf("%s: %v\n%s", what, err, b.state())
	}
}

// state describes the page for the report of a failure.
func (b *Tab) state() string {
	ctx, cancel := context.WithTimeout(b.ctx, 5*time.Second)
	defer cancel()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string](`location.href + "\n" + document.body.innerText`))
	if err != nil {
		return "the page does not answer"
	}
	return fmt.Sprintf("%.1500s", strings.Join(strings.Fields(text), " "))
}
