package wire

// class is what a MessagePack item is.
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

// The items that replace a bad value.
const (
	nullItem       = 0xc0
	emptyArrayItem = 0x90
)

// reader steps through MessagePack. It panics at the end of its data.
type reader struct {
	data []byte
	at   int
}

// next reads one item. It returns the bytes of a text, or the number of elements
// or entries that follow. Any extension is an unknown value.
func (r *reader) next() (c class, content []byte, count int) {
	switch code := r.take(1)[0]; {
	case code < 0x80 || code >= 0xe0:
		return number, nil, 0
	case code < 0x90:
		return mapping, nil, int(code & 0x0f)
	case code < 0xa0:
		return array, nil, int(code & 0x0f)
	case code < 0xc0:
		return text, r.take(int(code & 0x1f)), 0
	case code <= 0xc1:
		return null, nil, 0
	case code <= 0xc3:
		return boolean, nil, 0
	case code <= 0xc6:
		return text, r.take(r.size(1 << (code - 0xc4))), 0
	case code <= 0xc9:
		return unknown, r.take(r.size(1<<(code-0xc7)) + 1), 0
	case code <= 0xd3:
		// Floats, unsigned and signed integers all give their width in two bits.
		return number, r.take(1 << (code & 3)), 0
	case code <= 0xd8:
		return unknown, r.take(1<<(code-0xd4) + 1), 0
	case code <= 0xdb:
		return text, r.take(r.size(1 << (code - 0xd9))), 0
	case code <= 0xdd:
		return array, nil, r.size(2 << (code - 0xdc))
	default:
		return mapping, nil, r.size(2 << (code - 0xde))
	}
}

// skip reads one item and all that it holds.
func (r *reader) skip() {
	for left := 1; left > 0; left-- {
		c, _, count := r.next()
		if left += count; c == mapping {
			left += count
		}
	}
}

func (r *reader) take(n int) []byte {
	r.at += n
	return r.data[r.at-n : r.at : len(r.data)]
}

func (r *reader) size(width int) (n int) {
	for _, b := range r.take(width) {
		n = n<<8 | int(b)
	}
	return n
}
