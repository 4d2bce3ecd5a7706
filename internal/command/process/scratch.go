package process

import (
	"errors"
	"os"
	"sync"
)

// Scratch holds the temporary folders of one run. It can remove them while the run
// is still busy, which then gets no more.
type Scratch struct {
	mu      sync.Mutex
	folders []string
	removed bool
}

// Hold runs f to its end before Remove can, and not at all after.
func (s *Scratch) Hold(f func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.removed {
		return errors.New("interrupted")
	}
	return f()
}

// New makes a folder with a random name in parent.
func (s *Scratch) New(parent string) (folder string, _ error) {
	err := s.Hold(func() (err error) {
		if folder, err = os.MkdirTemp(parent, "schemacheck"); err == nil {
			s.folders = append(s.folders, folder)
		}
		return err
	})
	return folder, err
}

// Claim makes the given folder, and fails if it exists.
func (s *Scratch) Claim(folder string) error {
	return s.Hold(func() error {
		err := os.Mkdir(folder, 0o700)
		if err == nil {
			s.folders = append(s.folders, folder)
		}
		return err
	})
}

// Remove removes the folders.
func (s *Scratch) Remove() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.removed = true
	for _, folder := range s.folders {
		err = errors.Join(err, os.RemoveAll(folder))
	}
	return err
}
