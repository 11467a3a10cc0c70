package markdown

import glamour "charm.land/glamour/v2/ansi"

// style leaves body text in the terminal's own colour and picks mid-tones for the
// rest. It reads on dark and light backgrounds, so the terminal is never asked which it has.
func style() glamour.StyleConfig {
	type text = glamour.StylePrimitive
	block := func(t text) glamour.StyleBlock { return glamour.StyleBlock{StylePrimitive: t} }
	return glamour.StyleConfig{
		Heading:        block(text{Bold: new(true), Color: new("5")}),
		Strong:         text{Bold: new(true)},
		Emph:           text{Italic: new(true)},
		Link:           text{Underline: new(true)},
		HorizontalRule: text{Format: "────────"},
		Code:           block(text{Color: new("6")}),
		CodeBlock: glamour.StyleCodeBlock{Chroma: &glamour.Chroma{
			Comment:       text{Color: new("#808080")},
			Keyword:       text{Color: new("#0087d7")},
			LiteralString: text{Color: new("#5f8700")},
			LiteralNumber: text{Color: new("#af8700")},
		}},
	}
}

func plainStyle() glamour.StyleConfig {
	var config glamour.StyleConfig
	config.H1.Prefix, config.H2.Prefix, config.H3.Prefix = "# ", "## ", "### "
	config.Code.Prefix, config.Code.Suffix = "`", "`"
	config.HorizontalRule.Format = "--------"
	return config
}
