package studio_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/heddle/heddle"
	"github.com/heddle/heddle/backend/memory"
	"github.com/heddle/heddle/studio"
)

// A read-only Studio among a service's own admin pages.
func ExampleNew() {
	storage, err := heddle.NewStorage(heddle.Config{Saver: memory.New()})
	if err != nil {
		log.Fatal(err)
	}
	handler, err := studio.New(studio.Config{Storage: storage})
	if err != nil {
		log.Fatal(err)
	}
	admin := http.NewServeMux() // behind your own sign-in
	admin.Handle("/admin/studio/", http.StripPrefix("/admin/studio", handler))

	page := httptest.NewRecorder()
	admin.ServeHTTP(page, httptest.NewRequest("GET", "/admin/studio/", nil))
	fmt.Println(page.Code, page.Header().Get("Content-Type"))
	fmt.Printf("%.38s\n", page.Header().Get("Content-Security-Policy"))
	// Output:
	// 200 text/html; charset=utf-8
	// default-src 'none'; script-src 'self';
}
