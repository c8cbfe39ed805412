import { useEffect, useEffectEvent, useState, type ComponentProps } from "react";
import { TextInput } from "../ui/fields";

const PAUSE_MS = 200;

/** A text field that reports its text after a pause in the typing, and when it is left. */
export function SettlingInput({ value, onChange, ...rest }: ComponentProps<typeof TextInput>) {
  const [typed, setTyped] = useState<string>();

  function settle() {
    if (typed !== undefined) onChange(typed);
    setTyped(undefined);
  }

  const onPause = useEffectEvent(settle);
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(onPause, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <TextInput
      value={typed ?? value}
      onChange={setTyped}
      onBlur={settle}
      onKeyDown={({ key }) => (key === "Enter" || key === "Escape") && settle()}
      {...rest}
    />
  );
}
