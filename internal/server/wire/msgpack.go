package wire

import (
	"bytes"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// class is what a MessagePack item is to Terraform.
type class uint8

const (
	null class = iota
	unknown
	boolean
	number
	text
	array
	mapping
)

// reader steps through MessagePack, and knows where each item's bytes are. It
// panics on data that is none.
type reader struct {
	data []byte
	// The decoder reads no further in rest than the item that it is asked for.
	rest    *bytes.Reader
	decoder *msgpack.Decoder
}

func newReader(data []byte) reader {
	rest := bytes.NewReader(data)
	return reader{data, rest, msgpack.NewDecoder(rest)}
}

// offset returns where the next item starts.
func (r reader) offset() int { return len(r.data) - r.rest.Len() }

func (r reader) seek(offset int) { r.rest.Reset(r.data[offset:len(r.data):len(r.data)]) }

// next reads one item. It returns the bytes of a text, or the number of elements
// or entries that follow. Any extension is an unknown value.
func (r reader) next() (c class, content []byte, count int) {
	switch code := must(r.decoder.PeekCode()); {
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		return array, nil, must(r.decoder.DecodeArrayLen())
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		return mapping, nil, must(r.decoder.DecodeMapLen())
	case msgpcode.IsString(code) || msgpcode.IsBin(code):
		length := must(r.decoder.DecodeBytesLen())
		from := r.offset()
		r.seek(from + length)
		return text, r.data[from : from+length], 0
	case msgpcode.IsExt(code):
		c = unknown
	case code == msgpcode.Nil:
		c = null
	case code == msgpcode.True || code == msgpcode.False:
		c = boolean
	default:
		c = number
	}
	r.skip()
	return c, nil, 0
}

// skip reads one item and all that it holds.
func (r reader) skip() {
	if err := r.decoder.Skip(); err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
