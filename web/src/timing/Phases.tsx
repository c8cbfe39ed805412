import type { Timings } from "../api/types";
import { formatDuration } from "../ui/format";
import { Table } from "../ui/Table";

interface Phase {
  id: string;
  title: string;
  /** Null if the phase did not happen. */
  ms: number | null;
}

export function phasesOf(timings: Timings): Phase[] {
  return [
    { id: "dns", title: "DNS", ms: timings.dnsMs },
    { id: "connect", title: "Connect", ms: timings.connectMs },
    { id: "tls", title: "TLS", ms: timings.tlsMs },
    { id: "wait", title: "Wait", ms: timings.waitMs },
    { id: "download", title: "Download", ms: timings.downloadMs },
  ];
}

const sumOf = (phases: Phase[]) => phases.reduce((sum, { ms }) => sum + (ms ?? 0), 0);

const COLUMNS = [
  { title: "Phase", width: 110 },
  { title: "Took", width: 90 },
  { title: "Share", untitled: true },
];

/** A bar for each phase, which starts where the one before it ends. */
export function Phases({ timings, totalMs }: { timings: Timings; totalMs: number }) {
  const phases = phasesOf(timings);
  const measuredMs = sumOf(phases);
  const share = (ms: number) => `${measuredMs > 0 ? (100 * ms) / measuredMs : 0}%`;
  const wasReused = timings.connectMs === null;

  return (
    <>
      <Table label="Phases" columns={COLUMNS}>
        {phases.map(({ id, title, ms }, index) => (
          <tr key={id}>
            <th scope="row">{title}</th>
            <td className="phase-time">{ms === null ? <span className="soft">None</span> : formatDuration(ms)}</td>
            <td>
              {ms !== null && (
                <div
                  className="phase-bar"
                  data-phase={id}
                  style={{ marginLeft: share(sumOf(phases.slice(0, index))), width: share(ms) }}
                />
              )}
            </td>
          </tr>
        ))}
      </Table>
      <p className="soft small">
        {wasReused && "An open connection was reused. "}
        The whole send took {formatDuration(totalMs)}.
      </p>
    </>
  );
}
