import { Paperclip } from "lucide-react";
import type { ComponentProps } from "react";
import { FileButton } from "../ui/FileButton";
import { useReadOnly } from "../ui/readOnly";
import { startTransfer, useIsTravelling, type Destination, type FileChoice } from "./transfers";

interface UploadButtonProps extends Omit<ComponentProps<typeof FileButton>, "onFile"> {
  destination: Destination;
  onChoose: (choice: FileChoice) => void;
}

export function UploadButton({ destination, onChoose, ...button }: UploadButtonProps) {
  const isTravelling = useIsTravelling(destination.current);
  if (useReadOnly()) return null;

  return (
    <FileButton
      icon={Paperclip}
      busy={isTravelling}
      onFile={(file) => onChoose(startTransfer(file, destination))}
      {...button}
    />
  );
}
