import { useMutation } from "@tanstack/react-query";
import { Paperclip } from "lucide-react";
import { useEffect, useRef, type ComponentProps } from "react";
import type { Upload } from "../api/types";
import { upload } from "../api/uploads";
import { FileButton } from "../ui/FileButton";
import { useReadOnly } from "../ui/readOnly";
import { toast } from "../ui/toasts";

interface UploadButtonProps extends Omit<ComponentProps<typeof FileButton>, "onFile"> {
  projectId: string;
  onUploaded: (upload: Upload) => void;
}

export function UploadButton({ projectId, onUploaded, ...button }: UploadButtonProps) {
  // The body may be edited while the file travels, and the callback of the first render would undo that.
  const latest = useRef(onUploaded);
  useEffect(() => {
    latest.current = onUploaded;
  });
  const sending = useMutation({
    mutationFn: (file: File) => upload(projectId, file),
    onSuccess: (stored) => latest.current(stored),
    onError: (error) => toast(error.message, true),
  });
  if (useReadOnly()) return null;
  return <FileButton icon={Paperclip} busy={sending.isPending} onFile={sending.mutate} {...button} />;
}
