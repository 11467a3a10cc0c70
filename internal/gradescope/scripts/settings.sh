# Both scripts read this. After a change, zip this folder's files again: the files, and not the folder.
kata=@KATA@
go_version=@GO@
flags=() # for kata grade, such as (--strict --stdlib-only)

# The caches lie under the autograder, as the home folder may differ between the two scripts.
export PATH="$root/go/bin:$PATH" GOTOOLCHAIN=local
export INFLIGHT_CACHE="${INFLIGHT_CACHE:-$root/cache/inflight}"
export GOCACHE="${GOCACHE:-$root/cache/go-build}" GOPATH="${GOPATH:-$root/cache/go}"
