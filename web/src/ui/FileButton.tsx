import { useRef, type ComponentProps } from "react";
import { Button } from "./Button";

interface ChooserProps extends Omit<ComponentProps<typeof Button>, "onClick"> {
  accept?: string;
}

interface FilesButtonProps extends ChooserProps {
  /** A folder gives all the files below it. */
  chooses: "file" | "files" | "folder";
  onFiles: (files: File[]) => void;
}

/** A button that opens the browser's file chooser. */
export function FilesButton({ accept, chooses, onFiles, ...button }: FilesButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={chooses === "files"}
        {...(chooses === "folder" && { webkitdirectory: "" })}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          if (files.length > 0) onFiles(files);
          // Otherwise the same file, mended meanwhile, could not be chosen again.
          target.value = "";
        }}
      />
    </>
  );
}

export function FileButton({ onFile, ...button }: ChooserProps & { onFile: (file: File) => void }) {
  return <FilesButton chooses="file" onFiles={([file]) => file && onFile(file)} {...button} />;
}
