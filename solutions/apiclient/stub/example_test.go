package apiclient

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// exampleTransport answers requests in memory, since a real socket would stop virtual time.
type exampleTransport func(*http.Request) (*http.Response, error)

func (f exampleTransport) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func TestWaitsOutA429(t *testing.T) {
	// Time is virtual inside synctest.Test, so the wait costs nothing.
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		var sent []time.Duration
		server := exampleTransport(func(req *http.Request) (*http.Response, error) {
			if got, want := req.URL.String(), "https://api.test/users/7"; got != want {
				t.Errorf("requested %s, want %s", got, want)
			}
			sent = append(sent, time.Since(start).Round(time.Millisecond))
			w := httptest.NewRecorder()
			if len(sent) == 1 {
				w.Header().Set("Retry-After", "3")
				w.WriteHeader(http.StatusTooManyRequests)
			} else {
				w.WriteString(`{"id":7}`)
			}
			return w.Result(), nil
		})
		client, err := New(Config{
			BaseURL:   "https://api.test",
			HTTP:      &http.Client{Transport: server},
			Capacity:  5,
			PerSecond: 1,
			Attempts:  2,
		})
		if err != nil {
			t.Fatalf("New failed: %v", err)
		}

		body, err := client.Get(t.Context(), "/users/7")
		if err != nil {
			t.Fatalf("Get failed: %v", err)
		}
		var user struct{ ID int }
		if err := json.Unmarshal(body, &user); err != nil || user.ID != 7 {
			t.Errorf(`the body is %s, want {"id":7}`, body)
		}
		if want := []time.Duration{0, 3 * time.Second}; !slices.Equal(sent, want) {
			t.Errorf("requests were sent at %v, want %v", sent, want)
		}
	})
}

// Four paths share two slots and a bucket of three tokens, which gains two a second. The first request takes a
// second, and the others take 125ms each. The third request waits for a slot, and the fourth for a token.
func TestGetAllKeepsBothLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		begin := time.Now()
		var mu sync.Mutex
		var sent []time.Duration
		work := func() {
			mu.Lock()
			sent = append(sent, time.Since(begin).Round(time.Millisecond))
			first := len(sent) == 1
			mu.Unlock()
			if first {
				time.Sleep(time.Second)
			} else {
				time.Sleep(125 * time.Millisecond)
			}
		}
		server := exampleTransport(func(req *http.Request) (*http.Response, error) {
			work()
			w := httptest.NewRecorder()
			w.WriteString(strconv.Quote(req.URL.Path))
			return w.Result(), nil
		})
		client, err := New(Config{
			BaseURL:   "https://api.test",
			HTTP:      &http.Client{Transport: server},
			Capacity:  3,
			PerSecond: 2,
			Attempts:  1,
		})
		if err != nil {
			t.Fatalf("New failed: %v", err)
		}

		paths := []string{"/a", "/b", "/c", "/d"}
		bodies, err := client.GetAll(t.Context(), paths, 2)
		if err != nil || len(bodies) != len(paths) {
			t.Fatalf("GetAll gave %d bodies and error %v, want 4 and no error", len(bodies), err)
		}
		for i, path := range paths {
			var got string
			if err := json.Unmarshal(bodies[i], &got); err != nil || got != path {
				t.Errorf("body %d is %s, want %q", i, bodies[i], path)
			}
		}
		const ms = time.Millisecond
		if want := []time.Duration{0, 0, 125 * ms, 500 * ms}; !slices.Equal(sent, want) {
			t.Errorf("requests were sent at %v, want %v", sent, want)
		}
	})
}
