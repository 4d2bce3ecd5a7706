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

	"github.com/terraformpluginframeworkschemacheck/terraform-plugin-framework-schemacheck/internal/finding"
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
	// Pedantic and Strict are as the flags.
	Pedantic, Strict bool

	levels map[finding.Rule]finding.Severity
	// named holds each place where the file names a rule.
	named []*yaml.Node

	path  string
	saved []byte
	// top is the document's content, and list the value of its ignore key. Either may be nil.
	top, list *yaml.Node
}

// Name returns the name of the file.
func (c *Config) Name() string { return filepath.Base(c.path) }

// RootAround returns the nearest folder around dir that has a go.mod, or "".
func RootAround(dir string) string {
	dir, err := filepath.Abs(dir)
	for last := ""; err == nil && dir != last; last, dir = dir, filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// pathIn returns the file in a module's root, by whichever of YAML's two endings it has.
func pathIn(root string) (string, error) {
	long, short := filepath.Join(root, Name), filepath.Join(root, ".schemacheck.yml")
	if _, err := os.Lstat(short); err != nil {
		return long, nil
	} else if _, err := os.Lstat(long); err != nil {
		return short, nil
	}
	return "", fmt.Errorf("there is both a %s and a %s: merge them into one", Name, filepath.Base(short))
}

// Read reads the file in a module's root, if there is one.
func Read(root string) (*Config, error) {
	path, err := pathIn(root)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return &Config{path: path}, nil
	case err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize):
		return nil, fmt.Errorf("%s is not a file of at most 16 MiB", filepath.Base(path))
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parse(path, saved)
}

func parse(path string, saved []byte) (*Config, error) {
	c := &Config{path: path, saved: saved}
	var first, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(saved))
	if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return c, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name(), err)
	}
	c.top = first.Content[0]
	err := decoder.Decode(&second)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("%s: %w", c.Name(), err)
	case err == nil && !isNull(second.Content[0]):
		err = problem(&second, "a second document starts here, and the file holds one")
	default:
		err = c.parseSettings()
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%w", c.Name(), err)
	}
	return c, nil
}

// problem returns an error that starts with the line of a node.
func problem(at *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%d: %s", at.Line, fmt.Sprintf(format, args...))
}

func isNull(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && n.Tag == "!!null" }

// pairs calls visit for each key of a mapping, which must be one of the known ones, if any are given.
// Its own keys come before those that it merges in with "<<", and win over them.
func pairs(n *yaml.Node, known []string, visit func(key, value *yaml.Node) error) error {
	const mostMerged = 100
	owners, mappings := map[string]*yaml.Node{}, []*yaml.Node{n}
	for visited := 0; len(mappings) > 0; visited++ {
		mapping := cmp.Or(mappings[0].Alias, mappings[0])
		mappings = mappings[1:]
		if mapping.Kind != yaml.MappingNode && !isNull(mapping) {
			return problem(mapping, "expected keys and values, with the keys %s", strings.Join(known, ", "))
		} else if visited > mostMerged {
			return problem(n, `this merges itself with "<<", or more than %d others`, mostMerged)
		}
		for pair := range slices.Chunk(mapping.Content, 2) {
			switch key, value := pair[0], cmp.Or(pair[1].Alias, pair[1]); {
			case key.Tag == "!!merge" && value.Kind == yaml.SequenceNode:
				mappings = slices.Concat(value.Content, mappings)
			case key.Tag == "!!merge":
				mappings = slices.Insert(mappings, 0, value)
			case known != nil && !slices.Contains(known, key.Value):
				return problem(key, "unknown key %q; did you mean %q?", key.Value, spell.Nearest(key.Value, known))
			case owners[key.Value] == nil:
				owners[key.Value] = key
				if err := visit(key, value); err != nil {
					return err
				}
			case owners[key.Value] != key && slices.Contains(mapping.Content, owners[key.Value]):
				return problem(key, "the key %q comes twice", key.Value)
			}
		}
	}
	return nil
}

func scalar(key string, n *yaml.Node) (string, error) {
	if n.Kind != yaml.ScalarNode {
		return "", problem(n, "%s must be one piece of text", key)
	}
	if isNull(n) {
		return "", nil
	}
	return n.Value, nil
}

func boolean(key string, n *yaml.Node) (on bool, _ error) {
	if n.Decode(&on) != nil {
		return false, problem(n, "%s must be true or false", key)
	}
	return on, nil
}

// CheckRules returns an error for the first rule in the file that check refuses. The
// library does not ask, since the file may be written for a newer command.
func (c *Config) CheckRules(check func(finding.Rule) error) error {
	for _, n := range c.named {
		if err := check(finding.Rule(n.Value)); err != nil {
			return fmt.Errorf("%s:%w", c.Name(), problem(n, "%v", err))
		}
	}
	return nil
}

func (c *Config) parseSettings() error {
	return pairs(c.top, []string{"provider", "tags", "pedantic", "strict", "rules", "ignore"}, func(name, value *yaml.Node) (err error) {
		switch key := name.Value; {
		case key == "provider":
			c.Provider, err = scalar(key, value)
		case key == "tags" && value.Kind == yaml.SequenceNode:
			var tags []string
			if value.Decode(&tags) != nil {
				return problem(value, "tags must be a list of words")
			}
			c.Tags = strings.Join(tags, ",")
		case key == "tags":
			c.Tags, err = scalar(key, value)
		case key == "pedantic":
			c.Pedantic, err = boolean(key, value)
		case key == "strict":
			c.Strict, err = boolean(key, value)
		case key == "rules":
			err = c.parseLevels(value)
		case value.Kind != yaml.SequenceNode && !isNull(value):
			return problem(value, `ignore must be a list, with a "-" before each entry`)
		default:
			c.list = value
			for _, entry := range value.Content {
				if err := c.parseEntry(entry); err != nil {
					return err
				}
			}
		}
		return err
	})
}
