import { CircleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../ui/Button";
import { wordsFor } from "../ui/errorWords";
import { EmptyState } from "../ui/feedback";

interface Props {
  location: string;
  children: ReactNode;
}

/** Keeps a fault in one page from taking the tree, and the way to the unsaved drafts, with it. */
export class PageBoundary extends Component<Props, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  componentDidUpdate(previous: Props) {
    if (this.state.error && previous.location !== this.props.location) this.setState({ error: undefined });
  }

  render() {
    const { error } = this.state;
    if (!error) return this.props.children;
    const retry = <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={CircleAlert} title="This page could not be shown" action={retry}>
        {wordsFor(error)}
      </EmptyState>
    );
  }
}
