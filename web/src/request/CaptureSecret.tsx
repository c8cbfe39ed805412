import type { Capture } from "../api/types";
import { Checkbox } from "../ui/fields";

interface CaptureSecretProps {
  label: string;
  capture: Capture;
  onChange: (part: Partial<Capture>) => void;
}

/**
 * Whether a capture is secret. Until the person chooses, `secret` is left out and the server decides by the name on
 * saving, so the box is neither ticked nor empty before that.
 */
export function CaptureSecret({ label, capture, onChange }: CaptureSecretProps) {
  const undecided = capture.secret === undefined;

  function showUndecided(box: HTMLInputElement | null) {
    if (box) box.indeterminate = undecided;
  }

  return (
    <div className="capture-secret">
      <Checkbox
        ref={showUndecided}
        label={label}
        value={capture.secret ?? false}
        onChange={(secret) => onChange({ secret, secretByName: undefined })}
      />
      {undecided && (
        <span className="soft small" title="Saving makes it secret if its name looks like a credential's.">
          by name
        </span>
      )}
      {capture.secretByName && (
        <span className="soft small" title="Its name looks like a credential's, so it was made secret.">
          by name
        </span>
      )}
    </div>
  );
}
