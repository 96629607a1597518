//go:build unix

package chaos

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	goredis "github.com/redis/go-redis/v9"
)

// privateRedis is a server of one test's own, whose settings it may change.
type privateRedis struct {
	t      *testing.T
	url    string
	client *goredis.Client
}

func startRedis(t *testing.T) *privateRedis {
	t.Helper()
	// Redis cannot choose a port, so it gets one that was free a moment ago.
	reserved, port := listen(t)
	must(t, reserved.Close())
	password := rand.Text()
	cmd := redisCommand(t, "--bind", "127.0.0.1", "--port", port, "--requirepass", password, "--dir", t.TempDir(), "--save", "")
	stdout, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it has ended already if it could not start
		_ = cmd.Wait()
	})
	awaitRedis(t, stdout)
	address := net.JoinHostPort("127.0.0.1", port)
	client := goredis.NewClient(&goredis.Options{Addr: address, Password: password})
	t.Cleanup(func() { must(t, client.Close()) })
	return &privateRedis{t: t, url: "redis://:" + password + "@" + address, client: client}
}

// awaitRedis reads a server's log until it is ready, and discards the rest.
func awaitRedis(t *testing.T, log io.Reader) {
	t.Helper()
	var read []string
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), "Ready to accept connections") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return
		}
		read = append(read, lines.Text())
	}
	t.Fatalf("Redis did not start:\n%s", strings.Join(read, "\n"))
}

func listen(t *testing.T) (listener net.Listener, port string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	_, port, err = net.SplitHostPort(listener.Addr().String())
	must(t, err)
	return listener, port
}

// redisCommand looks for the program where scripts/services does.
func redisCommand(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cache := servicesCache()
	unpacked := filepath.Join(cache, "apt/root/usr")
	for _, name := range []string{"redis-server", filepath.Join(cache, "redis/bin/redis-server"), filepath.Join(unpacked, "bin/redis-server")} {
		program, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		cmd := exec.Command(program, args...)
		if strings.HasPrefix(program, unpacked) {
			libraries, err := filepath.Glob(filepath.Join(unpacked, "lib/*-linux-gnu"))
			must(t, err)
			cmd.Env = append(os.Environ(), "LD_LIBRARY_PATH="+strings.Join(libraries, ":"))
		}
		return cmd
	}
	const missing = "redis-server is neither on PATH nor in the cache of scripts/services"
	if os.Getenv("HEDDLE_TEST_REQUIRE") == "1" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return nil
}

func servicesCache() string {
	if cache := os.Getenv("HEDDLE_SERVICES_CACHE"); cache != "" {
		return cache
	}
	if os.Getuid() == 0 {
		return "/var/cache/heddle"
	}
	caches := cmp.Or(os.Getenv("XDG_CACHE_HOME"), filepath.Join(os.Getenv("HOME"), ".cache"))
	return filepath.Join(caches, "heddle")
}

func (r *privateRedis) do(command ...any) {
	r.t.Helper()
	must(r.t, r.client.Do(context.Background(), command...).Err())
}

// runOutOfMemory sets a limit that the server is past already.
func (r *privateRedis) runOutOfMemory() (end func()) {
	r.do("CONFIG", "SET", "maxmemory", "1")
	return func() { r.do("CONFIG", "SET", "maxmemory", "0") }
}

// onlyRead makes the server the replica of a primary that never answers, so it keeps its data.
func (r *privateRedis) onlyRead() (end func()) {
	primary, port := listen(r.t)
	r.do("REPLICAOF", "127.0.0.1", port)
	return func() {
		r.do("REPLICAOF", "NO", "ONE")
		must(r.t, primary.Close())
	}
}
