import "./transfer.css";

import clsx from "clsx";
import { FileText, Folder, X } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { IconButton } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { optionsOf, Segmented, TextArea, TextInput } from "../ui/fields";
import { FilesButton } from "../ui/FileButton";
import { pickedFile, pickedFolder, type Source } from "./sources";
import type { Sources, Way } from "./useSources";

/** What one dialog calls its sources. */
export interface SourceWords {
  ways: Record<Way, string>;
  formats: string;
  textLabel: string;
  textPlaceholder: string;
}

function FileRow({ file, onRemove }: { file: Source; onRemove: () => void }) {
  const Icon = file.isFolder ? Folder : FileText;
  return (
    <li className="row">
      <Icon className="soft" />
      <strong className="grow truncate" title={file.name}>
        {file.name}
      </strong>
      <span className="soft small nowrap">{file.extent}</span>
      <IconButton small icon={X} label={`Remove ${file.name}`} onClick={onRemove} />
    </li>
  );
}

function FileChoice({ sources, formats }: { sources: Sources; formats: string }) {
  const { given, change, pick, takesSeveral, isReading, isDraggedOver } = sources;
  const buttons = useRef<HTMLDivElement>(null);

  function remove(file: Source) {
    change({ files: given.files.filter((each) => each !== file) });
    // The button that was pressed goes with its row.
    buttons.current?.querySelector("button")?.focus();
  }

  return (
    <div className={clsx("stack tight drop-zone", { "dragged-over": isDraggedOver })}>
      {given.files.length > 0 ? (
        <ul aria-label="Chosen files">
          {given.files.map((file, index) => (
            <FileRow key={index} file={file} onRemove={() => remove(file)} />
          ))}
        </ul>
      ) : (
        <>
          <strong>{takesSeveral ? "Drop files or a folder here" : "Drop a file here"}</strong>
          <p className="soft small">{formats}</p>
        </>
      )}
      <div ref={buttons} className="row wrap">
        <FilesButton
          chooses={takesSeveral ? "files" : "file"}
          busy={isReading}
          onFiles={(files) => pick(files.map(pickedFile))}
        >
          {takesSeveral ? "Choose files" : "Choose a file"}
        </FilesButton>
        {takesSeveral && (
          <FilesButton chooses="folder" onFiles={(files) => pick([pickedFolder(files)])}>
            Choose a folder
          </FilesButton>
        )}
      </div>
    </div>
  );
}

interface SourceFieldsProps {
  sources: Sources;
  words: SourceWords;
  children?: ReactNode;
}

/** Where a document comes from: files, a URL or pasted text. */
export function SourceFields({ sources, words, children }: SourceFieldsProps) {
  const { given, change, problems } = sources;

  return (
    <div className="stack tight">
      <div>
        <Segmented
          label="Source"
          value={given.way}
          options={optionsOf(words.ways)}
          onChange={(way) => change({ way })}
        />
      </div>
      {given.way === "files" && <FileChoice sources={sources} formats={words.formats} />}
      {given.way === "url" && (
        <>
          <TextInput
            label="URL of the document"
            className="mono"
            inputMode="url"
            placeholder="https://api.example.com/openapi.json"
            value={given.url}
            onChange={(url) => change({ url })}
          />
          <p className="soft small">The hushpost server fetches it, with none of your credentials.</p>
        </>
      )}
      {given.way === "text" && (
        <TextArea
          label={words.textLabel}
          className="mono import-text"
          spellCheck={false}
          placeholder={words.textPlaceholder}
          value={given.text}
          onChange={(text) => change({ text })}
        />
      )}
      {problems.length > 0 && (
        <Notice tone="bad" alert>
          {problems.map((problem, index) => (
            <p key={index}>{problem}</p>
          ))}
        </Notice>
      )}
      {children}
    </div>
  );
}
