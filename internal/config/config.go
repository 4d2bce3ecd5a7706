// Package config reads and extends .schemacheck.yaml.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/spell"
)

// Name is the file's name. It lies beside go.mod.
const Name = ".schemacheck.yaml"

// maxSize is the largest file that is read.
const maxSize = 16 << 20

// Config is the content of the file.
type Config struct {
	Provider string
	// Tags holds build tags, separated by commas.
	Tags    string
	Entries []Entry

	path     string
	text     []byte
	document yaml.Node
}

// Read reads the file in a module's root, if there is one.
func Read(root string) (*Config, error) {
	c := &Config{path: filepath.Join(root, Name)}
	info, err := os.Stat(c.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return c, nil
	case err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize):
		return nil, fmt.Errorf("%s is not a file of at most 16 MiB", Name)
	}
	if c.text, err = os.ReadFile(c.path); err != nil {
		return nil, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(c.text))
	if err := decoder.Decode(&c.document); errors.Is(err, io.EOF) {
		return c, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", Name, err)
	}
	var second yaml.Node
	if err := decoder.Decode(&second); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", Name, err)
	} else if err == nil && !isNull(second.Content[0]) {
		return nil, problem(&second, "a second document starts here, and the file holds one")
	}
	return c, c.parse(c.document.Content[0])
}

func problem(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", Name, at.Line, fmt.Sprintf(format, args...))
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// pairs calls visit for each key of a mapping, which must be one of the known ones.
func pairs(n *yaml.Node, known []string, visit func(key string, value *yaml.Node) error) error {
	if n = cmp.Or(n.Alias, n); n.Kind != yaml.MappingNode && !isNull(n) {
		return problem(n, "expected keys and values, with the keys %s", strings.Join(known, ", "))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(n.Content, 2) {
		key := pair[0]
		if !slices.Contains(known, key.Value) {
			return problem(key, "unknown key %q; did you mean %q?", key.Value, spell.Nearest(key.Value, known))
		}
		if seen[key.Value] {
			return problem(key, "the key %q comes twice", key.Value)
		}
		seen[key.Value] = true
		if err := visit(key.Value, cmp.Or(pair[1].Alias, pair[1])); err != nil {
			return err
		}
	}
	return nil
}

func text(key string, n *yaml.Node) (string, error) {
	if n.Kind != yaml.ScalarNode {
		return "", problem(n, "%s must be one piece of text", key)
	}
	if isNull(n) {
		return "", nil
	}
	return n.Value, nil
}

func (c *Config) parse(top *yaml.Node) error {
	return pairs(top, []string{"provider", "tags", "ignore"}, func(key string, value *yaml.Node) (err error) {
		switch {
		case key == "provider":
			c.Provider, err = text(key, value)
		case key == "tags" && value.Kind == yaml.SequenceNode:
			var tags []string
			if value.Decode(&tags) != nil {
				return problem(value, "tags must be a list of words")
			}
			c.Tags = strings.Join(tags, ",")
		case key == "tags":
			c.Tags, err = text(key, value)
		case value.Kind != yaml.SequenceNode && !isNull(value):
			return problem(value, `ignore must be a list, with a "-" before each entry`)
		default:
			for _, entry := range value.Content {
				if err := c.parseEntry(entry); err != nil {
					return err
				}
			}
		}
		return err
	})
}
