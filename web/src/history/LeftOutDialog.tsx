import { InfoDialog } from "../ui/dialogs";

export function LeftOutDialog({ title, parts }: { title: string; parts: string[] }) {
  return (
    <InfoDialog title={title}>
      <p>
        History keeps no secret, override or file, so the request lacks these. It inherits its auth. Fill in what else
        it needs.
      </p>
      <ul className="bullets">
        {parts.map((part, index) => (
          <li key={index}>{part}</li>
        ))}
      </ul>
    </InfoDialog>
  );
}
