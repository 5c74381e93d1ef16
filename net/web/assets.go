package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"
)

//go:embed client
var clientFiles embed.FS

// serveClient adds a route for each file of the page. Browsers ask again
// each time, by ETag, so an upgraded server never meets an old script.
func serveClient(mux *http.ServeMux) error {
	// The system's own table is not used: on Windows it may call scripts plain text.
	contentTypes := map[string]string{
		".html":  "text/html; charset=utf-8",
		".css":   "text/css; charset=utf-8",
		".js":    "text/javascript; charset=utf-8",
		".txt":   "text/plain; charset=utf-8",
		".svg":   "image/svg+xml",
		".woff2": "font/woff2",
	}
	return fs.WalkDir(clientFiles, "client", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := clientFiles.ReadFile(name)
		if err != nil {
			return err
		}
		handler := serveFile(content, contentTypes[path.Ext(name)])
		mux.Handle("GET "+strings.TrimPrefix(name, "client"), handler)
		if name == "client/index.html" {
			mux.Handle("GET /{$}", handler)
		}
		return nil
	})
}

func serveFile(content []byte, contentType string) http.HandlerFunc {
	sum := sha256.Sum256(content)
	tag := fmt.Sprintf(`"%x"`, sum[:12])
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", tag)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

// withSecurityHeaders forbids inline code, other hosts and frames.
func withSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		next.ServeHTTP(w, r)
	})
}
