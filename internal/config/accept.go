package config

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"
)

// Accept adds entries. The rest of the file stays, with its comments.
func (c *Config) Accept(added []Entry) error {
	scalar := func(text string) *yaml.Node {
		n := new(yaml.Node)
		n.SetString(text)
		return n
	}
	var entries []*yaml.Node
	for _, e := range added {
		entry, fields := &yaml.Node{Kind: yaml.MappingNode}, e.fields()
		for _, key := range keys {
			if *fields[key] != "" {
				entry.Content = append(entry.Content, scalar(key), scalar(*fields[key]))
			}
		}
		entries = append(entries, entry)
	}
	if entries == nil {
		return nil
	}

	var out bytes.Buffer
	if c.document.Kind == 0 {
		// The file holds nothing but comments, which the parser has not kept.
		out.Write(append(bytes.TrimRight(c.text, "\r\n"), "\n"[:min(1, len(c.text))]...))
		c.document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{}}}
	}
	top := c.document.Content[0]
	top.Kind, top.Tag, top.Value, top.Style = yaml.MappingNode, "", "", 0
	var list *yaml.Node
	for pair := range slices.Chunk(top.Content, 2) {
		if pair[0].Value == "ignore" {
			list = cmp.Or(pair[1].Alias, pair[1])
		}
	}
	if list == nil {
		list = new(yaml.Node)
		top.Content = append(top.Content, scalar("ignore"), list)
	}
	list.Kind, list.Tag, list.Value, list.Style, list.Content = yaml.SequenceNode, "", "", 0, append(list.Content, entries...)
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&c.document), encoder.Close()); err != nil {
		return err
	}
	return os.WriteFile(c.path, out.Bytes(), 0o666)
}
