export function PlainText({ text }: { text: string }) {
  return <p className="markdown-source">{text}</p>;
}
