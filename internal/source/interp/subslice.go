package interp

import "golang.org/x/tools/go/ssa"

// In a pointer's path, these stand for an index that is not known. The second is
// that of a loop which comes to every item.
const (
	anyIndex  = 0xD000
	eachIndex = anyIndex + 1
)

func indexOf(v Value) int {
	if i, ok := v.(Int); ok && 0 <= i && i < anyIndex {
		return int(i)
	} else if s, ok := v.(*Symbol); ok && s.isCounter() {
		return eachIndex
	}
	return anyIndex
}

// slice evaluates x[low:high]. The result shares the items of x.
func (f *frame) slice(in *ssa.Slice) Value {
	return f.m.Each(f.get(in.X), func(x Value) Value {
		if p, ok := x.(Pointer); ok && p.Path == "" {
			x = Slice{Object: p.Object}
		}
		whole, known := x.(Slice)
		switch {
		case x == Nil{} || known && in.Low == nil && in.High == nil:
			return x
		case !known:
			return lose(in.Type(), x)
		}
		bounds := span{0, anyIndex}
		if in.Low != nil {
			bounds.from = indexOf(f.get(in.Low))
		}
		if in.High != nil {
			bounds.to = indexOf(f.get(in.High))
		} else if items := f.m.ItemsOf(whole); !items.Open {
			bounds.to = len(items.List)
		}
		return Slice{whole.Object, &span{whole.index(bounds.from), whole.index(bounds.to)}}
	})
}

// index returns which item of its object an item of s is.
func (s Slice) index(i int) int {
	if s.part == nil || i >= anyIndex {
		return i
	}
	return min(s.part.from+i, anyIndex)
}

// within returns the items that s has, of those in its object.
func (s Slice) within(all *Items) *Items {
	switch {
	case s.part == nil:
		return all
	case s.part.from == s.part.to && s.part.to < anyIndex:
		return &Items{}
	case all.Open || s.part.from > s.part.to || s.part.to > len(all.List):
		return &Items{List: all.List, Open: true}
	}
	return &Items{List: all.List[s.part.from:s.part.to]}
}
