package studio

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/heddle/heddle"
)

// The limits of one text and of one request, which web/ui/markdown.js keeps to.
const (
	maxMarkdownBytes   = 128 << 10
	maxMarkdownRequest = 2 << 20
)

// element is a part of a rendered text. The page makes nodes of these with the tags
// that it allows, and never parses markup. A child is an element or a string.
type element struct {
	Tag        string            `json:"tag"`
	Attributes map[string]string `json:"attributes,omitempty"`
	Children   []any             `json:"children,omitempty"`
}

// markdown renders a list of texts. One that it cannot render is null, and stays plain.
func (r *request) markdown(ctx context.Context) (any, error) {
	var texts []string
	if err := json.NewDecoder(io.LimitReader(r.body, maxMarkdownRequest)).Decode(&texts); err != nil {
		return nil, fmt.Errorf("%w: send a JSON list of texts, of up to 2 MiB: %w", heddle.ErrInvalid, err)
	}
	renderer := newRenderer()
	rendered := make([][]any, len(texts))
	for i, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rendered[i] = render(renderer, text)
	}
	return rendered, nil
}

// newRenderer knows GitHub's Markdown without HTML, so markup in a text stays text.
func newRenderer() goldmark.Markdown {
	withoutHTML := parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewSetextHeadingParser(), 100),
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100),
			util.Prioritized(parser.NewLinkParser(), 200),
			util.Prioritized(parser.NewAutoLinkParser(), 300),
			util.Prioritized(parser.NewEmphasisParser(), 500),
		),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(goldmark.WithParser(withoutHTML), goldmark.WithExtensions(tables, extension.Strikethrough),
		goldmark.WithRendererOptions(htmlrenderer.WithHardWraps()))
}

// maxRenderedBytes bounds the markup of one text, since a short table can ask for very many cells.
const maxRenderedBytes = 8 * maxMarkdownBytes

// render returns nil for a text that is too long, or nested too deeply for the parser of HTML.
func render(renderer goldmark.Markdown, text string) []any {
	var markup bytes.Buffer
	if len(text) > maxMarkdownBytes || renderer.Convert([]byte(text), &markup) != nil || markup.Len() > maxRenderedBytes {
		return nil
	}
	nodes, err := html.ParseFragment(&markup, &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return nil
	}
	var parts []any
	for _, node := range nodes {
		parts = append(parts, partOf(node))
	}
	return parts
}

func partOf(node *html.Node) any {
	if node.Type != html.ElementNode {
		return node.Data
	}
	e := element{Tag: node.Data, Attributes: map[string]string{}}
	for _, attribute := range node.Attr {
		e.Attributes[attribute.Key] = attribute.Val
	}
	for child := range node.ChildNodes() {
		e.Children = append(e.Children, partOf(child))
	}
	return e
}
