package wire

import (
	"bytes"
	"slices"
)

// The ways in which MessagePack carries an infinite number: as a float of either
// width and sign, or as text.
var infinities = [][]byte{
	[]byte("\xcb\x7f\xf0\x00\x00\x00\x00\x00\x00"), []byte("\xcb\xff\xf0\x00\x00\x00\x00\x00\x00"),
	[]byte("\xca\x7f\x80\x00\x00"), []byte("\xca\xff\x80\x00\x00"),
	[]byte("\xa4+Inf"), []byte("\xa4-Inf"),
}

// MayHoldInfinity is a quick test that spares most results a full inspection.
func MayHoldInfinity(data []byte) bool {
	return slices.ContainsFunc(infinities, func(encoded []byte) bool { return bytes.Contains(data, encoded) })
}

// isInfinity reports whether item, one encoded number, is infinite.
func isInfinity(item []byte) bool {
	return slices.ContainsFunc(infinities, func(encoded []byte) bool { return bytes.Equal(item, encoded) })
}
