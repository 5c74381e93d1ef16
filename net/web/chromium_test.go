package web_test

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"muckle/muck/mucktest"
)

// chromium is the one browser of all the tests, since it is dear to start. The first test that needs it starts it.
var chromium struct {
	once sync.Once
	ctx  context.Context
	err  error
	stop context.CancelFunc
}

func TestMain(m *testing.M) {
	m.Run()
	if chromium.stop != nil {
		chromium.stop()
	}
}

// unusedFeatures draw the window around a page, or start processes ahead of need. Each costs a renderer for every window.
const unusedFeatures = "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"

func startChromium(program string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.DisableGPU, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-features", unusedFeatures),
		chromedp.Flag("force-prefers-reduced-motion", true), // each frame of an animation is drawn without a GPU
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))      // Chromium has no sandbox for root
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	chromium.ctx, _ = chromedp.NewContext(ctx)
	chromium.stop, chromium.err = stop, chromedp.Do(chromium.ctx)
}

// newProfile opens a window that shares no storage, cache or cookie with any other test's.
func newProfile(t *testing.T) context.Context {
	t.Helper()
	program := mucktest.Program(t, "chromium")
	chromium.once.Do(func() { startChromium(program) })
	if chromium.err != nil {
		t.Fatal(chromium.err)
	}
	return newWindow(t, chromium.ctx, chromedp.WithNewBrowserContext())
}

// newWindow keeps the keyboard's focus, whatever the windows of other tests do.
func newWindow(t *testing.T, parent context.Context, options ...chromedp.ContextOption) context.Context {
	t.Helper()
	ctx, closeWindow := chromedp.NewContext(parent, options...)
	t.Cleanup(closeWindow)
	if _, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatal(err)
	}
	return ctx
}
