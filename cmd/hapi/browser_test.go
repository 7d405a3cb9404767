package main

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/hapi/hapi/internal/testkit"
)

func newBrowser(t *testing.T) context.Context {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH, so the browser test is skipped")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, quit := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); quit(); stop() })
	return ctx
}

func TestFromUnitToExportedMod(t *testing.T) {
	ctx, u := newBrowser(t), newUser(t).withDemo()
	before := testkit.Contents(os.DirFS(u.path("game")))
	address := u.serve(u.command(binary, "studio", "--no-open"), "http://")
	u.refusesStrangers(address + "setup")
	do := func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
	}
	// step does something that loads a page, and checks what that page says.
	step := func(action chromedp.Action[chromedp.Void], words ...string) {
		t.Helper()
		if _, err := chromedp.RunResponse(ctx, action); err != nil {
			t.Fatal(err)
		}
		u.want(testkit.Must(chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))), words...)
	}
	click := func(text string) chromedp.Action[chromedp.Void] {
		return chromedp.Click(`//*[self::a or self::button][starts-with(normalize-space(), "` + text + `")]`)
	}
	until := func(condition string) {
		t.Helper()
		if _, err := chromedp.Run(ctx, chromedp.Poll[bool](condition)); err != nil {
			t.Fatalf("%s: %v", condition, err)
		}
	}

	step(chromedp.Navigate(address), "Where is your game?")
	step(chromedp.SendKeys(`//input`, u.path("game")+"\r"), "Mount order", "homemade.ufo", "No Cavedog copyright trailer", "Worst findings")
	step(click("Maps"))
	step(click("Twin Isles"))
	step(click("Explore the map"))
	do(chromedp.Focus(`//div[@class="viewport"]`), chromedp.KeyEvent("+"))
	until(`document.querySelector(".viewport img").style.transform.includes("scale(1.25)")`)
	step(click("Units"), "HERON")
	step(chromedp.SendKeys(`//input[@type="search"]`, "badg\r"), "overrides")
	step(click("BADGER"), "heavy-tanks.ufo", "totala1.hpi", "hidden")
	until(`(image => image.naturalWidth > 0 && !image.src.endsWith("=30"))(document.querySelector(".turntable img"))`)
	step(click("compare the copies"), "MaxDamage=1200", "MaxDamage=2400")
	step(click("Edit"))
	testkit.Must(chromedp.Run(ctx, chromedp.Evaluate[bool](`(area => (area.value = area.value.replace("2400", "9999")) != "")(document.querySelector("textarea"))`)))
	step(click("Save to workspace"), "MaxDamage=9999", "finds nothing wrong")
	step(click("Export mod"), "1 file of 1 would lose")
	do(chromedp.SetValue(`//input[@name="name"]`, "a-tank"))
	step(click("See where"), "would load every file")

	downloads := t.TempDir()
	testkit.Must(chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads}))
	do(click("Download a-tank.ufo"))
	mod := filepath.Join(downloads, "a-tank.ufo")
	for info, _ := os.Stat(mod); (info == nil || info.Size() == 0) && ctx.Err() == nil; info, _ = os.Stat(mod) {
		time.Sleep(20 * time.Millisecond)
	}
	if !maps.Equal(before, testkit.Contents(os.DirFS(u.path("game")))) {
		t.Error("the studio wrote to the install")
	}
	u.want(u.hapi("verify", mod), "ok")
	testkit.Write(u.dir, "game/a-tank.ufo", string(testkit.Must(os.ReadFile(mod))))
	if got, want := u.hapi("cat", "units/badger.fbi"), strings.Replace(u.hapi("cat", "game/heavy-tanks.ufo", "badger.fbi"), "2400", "9999", 1); got != want {
		t.Errorf("the game would load %q", got)
	}
	step(click("Home"), "a-tank.ufo")
}
