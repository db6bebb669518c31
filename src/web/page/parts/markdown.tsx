// A skill's text is a stranger's. It becomes elements by way of tokens, so no markup of its own ever reaches the page.
import markdownIt from 'markdown-it';
import { type ComponentChild, h } from 'preact';
import { useMemo } from 'preact/hooks';
import { Verbatim } from './layout.js';

const parser = markdownIt({ html: false });
type Token = ReturnType<typeof parser.parse>[number];

function leafOf(token: Token): ComponentChild {
  if (token.type === 'inline') return nodesOf(token.children ?? []);
  if (token.type === 'code_inline') return <code>{token.content}</code>;
  if (token.type === 'fence' || token.type === 'code_block') return <Verbatim>{token.content}</Verbatim>;
  if (token.type === 'image') return <code>{`![${token.content}](${token.attrGet('src')})`}</code>;
  if (token.type === 'softbreak') return ' ';
  return token.tag ? h(token.tag, null) : token.content;
}

function branchOf(token: Token, children: ComponentChild[]): ComponentChild {
  if (token.hidden) return children;
  if (token.tag === 'a') {
    const href = String(token.attrGet('href'));
    const isWeb = /^https?:\/\//i.test(href);
    return h(
      isWeb ? 'a' : 'span',
      { title: href, ...(isWeb && { href, target: '_blank', rel: 'noreferrer' }) },
      children,
    );
  }
  if (token.tag === 'ol') return <ol start={Number(token.attrGet('start') ?? 1)}>{children}</ol>;
  // The page has the first two levels of heading.
  const tag = token.tag.replace(/^h(\d)$/, (_, level) => `h${Math.min(6, Number(level) + 2)}`);
  return h(tag, tag === 'table' ? { tabIndex: 0 } : null, children);
}

function nodesOf(tokens: readonly Token[]): ComponentChild[] {
  const open: { token: Token; siblings: ComponentChild[] }[] = [];
  let nodes: ComponentChild[] = [];
  for (const token of tokens) {
    const closed = token.nesting < 0 ? open.pop() : undefined;
    if (closed) {
      closed.siblings.push(branchOf(closed.token, nodes));
      nodes = closed.siblings;
    } else if (token.nesting > 0) {
      open.push({ token, siblings: nodes });
      nodes = [];
    } else nodes.push(leafOf(token));
  }
  return nodes;
}

export function Markdown({ text }: { text: string }) {
  return useMemo(() => <div class="markdown">{nodesOf(parser.parse(text, {}))}</div>, [text]);
}
