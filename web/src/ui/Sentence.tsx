/** A message from the server, which puts names between backticks. */
export function Sentence({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, index) =>
    index % 2 ? (
      <code key={index} className="quoted">
        {part}
      </code>
    ) : (
      part
    ),
  );
}
