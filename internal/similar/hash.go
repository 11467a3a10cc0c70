package similar

import "hash/fnv"

// hash is the same on every machine and in every run, so that a share is too.
type hash uint64

func hashOf(text string) hash {
	h := fnv.New64a()
	h.Write([]byte(text))
	return hash(h.Sum64())
}

// then mixes in another hash, and depends on their order. To ignore the order, add hashes up.
func (h hash) then(next hash) hash {
	h = (h*0x9e3779b97f4a7c15 ^ next) * 0xbf58476d1ce4e5b9
	return h ^ h>>31
}
