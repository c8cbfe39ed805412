import { CloudOff } from "lucide-react";
import { useEffect, type ComponentType, type ReactNode } from "react";
import { create } from "zustand";
import { Button } from "./Button";
import { DialogFrame, InfoDialog } from "./dialogs";
import { EmptyState, Loading } from "./feedback";

const NOT_LOADED = "This part could not be loaded";

const ADVICE =
  "The server is out of reach, or has been upgraded since this page was opened. Your edits are still here. " +
  "If trying again does not help, reload: the browser asks first if anything would be lost.";

/** What stands in a part's place until its code is there. */
interface StandIns {
  waiting: ReactNode;
  failed: (buttons: ReactNode) => ReactNode;
}

const IN_PAGE: StandIns = {
  waiting: <Loading />,
  failed: (buttons) => (
    <EmptyState icon={CloudOff} title={NOT_LOADED} action={buttons}>
      {ADVICE}
    </EmptyState>
  ),
};

const AS_DIALOG: StandIns = {
  // It takes the focus, so that nothing is typed into the page behind it.
  waiting: (
    <DialogFrame className="waiting" aria-label="Loading">
      <Loading />
    </DialogFrame>
  ),
  failed: (buttons) => (
    <InfoDialog title={NOT_LOADED} action={buttons}>
      <p>{ADVICE}</p>
    </InfoDialog>
  ),
};

/** React's own `lazy` never tries again after a failure, and shows its fallback for at least 300 ms. */
function lazyWith(standIns: StandIns) {
  return function lazy<Module extends Record<Name, ComponentType<never>>, Name extends keyof Module>(
    importModule: () => Promise<Module>,
    name: Name,
    /** Shown in place of the usual spinner, with the same props. */
    whileWaiting?: NoInfer<Module[Name]>,
  ) {
    const useLoad = create<{ module?: Module; hasFailed: boolean }>(() => ({ hasFailed: false }));

    function load() {
      if (useLoad.getState().module) return;
      useLoad.setState({ hasFailed: false });
      importModule().then(
        (module) => useLoad.setState({ module, hasFailed: false }),
        () => useLoad.setState(({ module }) => ({ hasFailed: !module })),
      );
    }

    function Lazy(props: object) {
      const { module, hasFailed } = useLoad();
      useEffect(() => load(), []);

      if (!hasFailed) {
        const Part = (module?.[name] ?? whileWaiting) as ComponentType<object> | undefined;
        return Part ? <Part {...props} /> : standIns.waiting;
      }
      return standIns.failed(
        <>
          <Button onClick={load}>Try again</Button>
          <Button onClick={() => location.reload()}>Reload</Button>
        </>,
      );
    }

    return Lazy as unknown as Module[Name];
  };
}

/** A page, a tab or a pane whose code is fetched when it is first shown: `lazyPart(() => import("./Bin"), "Bin")`. */
export const lazyPart = lazyWith(IN_PAGE);

/** The same for what is given to `openDialog`. */
export const lazyDialog = lazyWith(AS_DIALOG);
