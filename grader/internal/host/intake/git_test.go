//go:build unix

package intake

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type repository struct {
	*testing.T
	dir string
}

// committed makes a repository with one commit on main.
func committed(t *testing.T, files tree, initFlags ...string) repository {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	r := repository{t, files.folder(t)}
	r.git(append([]string{"init", "-q", "-b", "main", "--template="}, initFlags...)...)
	r.commit(nil)
	return r
}

func (r repository) git(args ...string) string { return r.feed("", args...) }

func (r repository) feed(input string, args ...string) string {
	cmd := exec.Command("git", append([]string{"-c", "user.name=A", "-c", "user.email=a@example.com"}, args...)...)
	cmd.Dir, cmd.Stdin = r.dir, strings.NewReader(input)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.CombinedOutput()
	require.NoError(r, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func (r repository) write(files tree) {
	for name, text := range files {
		path := filepath.Join(r.dir, name)
		require.NoError(r, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(r, os.WriteFile(path, []byte(text), 0o755))
	}
}

func (r repository) commit(files tree) {
	r.write(files)
	r.git("add", "-A")
	r.git("commit", "-q", "-m", "Work")
}

func (r repository) bundle(refs ...string) string {
	path := filepath.Join(r.TempDir(), "sent.bundle")
	r.git(append([]string{"bundle", "create", "-q", path}, refs...)...)
	return path
}

func TestRepositoriesAndBundles(t *testing.T) {
	r := committed(t, tree{"pool.go": pristine})
	r.commit(tree{"pool.go": strings.ReplaceAll(rival, "\n", "\r\n")})
	bare := filepath.Join(t.TempDir(), "ann m.git")
	r.git("clone", "-q", "--bare", ".", bare)
	repository{t, bare}.git("symbolic-ref", "HEAD", "refs/heads/master") // as after a push to a new repository
	tarred := filepath.Join(t.TempDir(), "sent.tar")
	require.NoError(t, exec.Command("tar", "-cf", tarred, "-C", filepath.Dir(bare), ".").Run())
	archived := filepath.Join(t.TempDir(), "sent.tar.gz")
	r.git("archive", "-o", archived, "HEAD")

	temp := t.TempDir()
	paths := []string{
		r.bundle("HEAD"), r.bundle("main"), bare, "file://" + strings.ReplaceAll(bare, " ", "%20"), tarred, archived,
		filepath.Dir(r.bundle("--all")), committed(t, tree{"pool.go": rival}, "--object-format=sha256").bundle("HEAD"),
	}
	t.Setenv("TMPDIR", temp)
	for _, path := range paths {
		source := sourceOf(t, path)
		assert.Equal(t, sum(rival), source.Hash, path)
		assert.Empty(t, source.Notes, path)
	}
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)

	r.write(tree{"pool.go": solution})
	assert.Equal(t, sum(solution), sourceOf(t, r.dir).Hash, "the working tree wins")
	assert.Equal(t, sum(solution), sourceOf(t, "file://"+r.dir).Hash)
	require.NoError(t, os.Remove(filepath.Join(r.dir, "pool.go")))
	assert.Equal(t, []string{"pool.go"}, names(sourceOf(t, r.dir)))
}

func TestBranches(t *testing.T) {
	r := committed(t, tree{"pool.go": rival})
	r.git("branch", "first")
	r.git("checkout", "-q", "-b", "second")
	r.commit(tree{"pool.go": solution})

	source := sourceOf(t, r.bundle("--all"))
	assert.Equal(t, sum(solution), source.Hash)
	note := fmt.Sprintf("Commit %.10s was graded, and not the work on first and main.", r.git("rev-parse", "HEAD"))
	assert.Equal(t, []string{note}, source.Notes)
	assert.Equal(t, sum(solution), sourceOf(t, r.bundle("second")).Hash)
	assert.Contains(t, refusalOf(t, r.bundle("first", "second")).Message, "2 branches")
	assert.Contains(t, refusalOf(t, r.bundle("main..second")).Message, "git bundle create answer.bundle HEAD")
	whole := contents(t, r.bundle("HEAD"))
	assert.Contains(t, refusalOf(t, saved(t, "cut.bundle", whole[:len(whole)-30])).Message, "damaged")
}

func TestNothingOfARepositoryRuns(t *testing.T) {
	r := committed(t, tree{"pool.go": rival, ".gitattributes": "*.go filter=f diff=f export-ignore\n"})
	mark := filepath.Join(t.TempDir(), "ran")
	script, program := "#!/bin/sh\n: > '"+mark+"'\ncat\n", filepath.Join(r.dir, ".git", "program")
	r.write(tree{".git/program": script, ".git/hooks/post-checkout": script})
	for _, key := range []string{"filter.f.smudge", "diff.f.textconv", "core.pager", "uploadpack.packObjectsHook"} {
		r.git("config", key, program)
	}
	require.NoError(t, os.Remove(filepath.Join(r.dir, "pool.go")))

	assert.Equal(t, sum(rival), sourceOf(t, r.dir).Hash)
	assert.NoFileExists(t, mark)
	r.git("checkout", "pool.go")
	assert.FileExists(t, mark, "git itself would have run it")
}

func TestARepositoryReachesNothingOutsideItself(t *testing.T) {
	other := committed(t, tree{"pool.go": rival})
	borrower := filepath.Join(t.TempDir(), "bo.git")
	other.git("clone", "-q", "--bare", "--shared", ".", borrower)
	assert.Contains(t, refusalOf(t, borrower).Message, "damaged or incomplete")

	pointer := tree{".git": "gitdir: " + filepath.Join(other.dir, ".git")}.folder(t)
	assert.Contains(t, refusalOf(t, pointer).Message, "it is empty")
	linked := t.TempDir()
	require.NoError(t, os.Symlink(filepath.Join(other.dir, ".git"), filepath.Join(linked, ".git")))
	assert.Contains(t, refusalOf(t, linked).Message, "it is empty")
}

func TestOddCommits(t *testing.T) {
	r := committed(t, tree{"pool.go": rival})
	blob := func(text string) string { return r.feed(text, "hash-object", "-w", "--stdin") }
	folder := func(lines ...string) string { return r.feed(strings.Join(lines, "\n")+"\n", "mktree") }
	code := folder("100644 blob " + blob(rival) + "\tpool.go")
	// Ten folders in each of ten levels, all of them one object.
	bomb := r.feed("", "mktree")
	for range 10 {
		var lines []string
		for i := range 10 {
			lines = append(lines, fmt.Sprintf("040000 tree %s\t%d%s", bomb, i, strings.Repeat("x", 200)))
		}
		bomb = folder(lines...)
	}
	for want, top := range map[string]string{
		"pool.go is a link": folder("120000 blob " + blob("../other.go") + "\tpool.go"),
		"leads outside":     folder("040000 tree " + code + "\t.."),
		"limit of 1 MB":     folder("100644 blob " + blob(strings.Repeat(" ", 2*maxRawBytes)) + "\tpool.go"),
		"limit of 8 MB":     bomb,
	} {
		r.git("update-ref", "refs/heads/main", r.git("commit-tree", "-m", "Odd", top))
		assert.Contains(t, refusalOf(t, r.bundle("HEAD")).Message, want)
	}
}

func TestAMissingGitIsNotTheSubmissionsFault(t *testing.T) {
	r := committed(t, tree{"pool.go": rival})
	bundle := r.bundle("HEAD")
	t.Setenv("PATH", t.TempDir())
	_, err := Read(t.Context(), bundle, pool)
	assert.ErrorContains(t, err, "needs git")
	_, refused := errors.AsType[*Refusal](err)
	assert.False(t, refused)
	assert.Equal(t, sum(rival), sourceOf(t, r.dir).Hash, "a working tree needs no git")
}
