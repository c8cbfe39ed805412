import type { Certificate } from "../api/types";
import { Fact } from "../ui/Fact";
import { Badge } from "../ui/feedback";
import { formatTime } from "../ui/format";
import { MaskedText } from "../ui/MaskedText";

interface CertificateProps {
  certificate: Certificate;
  sentAt: string;
}

/** A certificate that is out of date gets this far only where verification is turned off. */
function ValidityBadge({ certificate, sentAt }: CertificateProps) {
  const sent = Date.parse(sentAt);
  if (sent > Date.parse(certificate.notAfter)) return <Badge tone="bad">Expired when sent</Badge>;
  if (sent < Date.parse(certificate.notBefore)) return <Badge tone="bad">Not yet valid when sent</Badge>;
  return null;
}

export function CertificateFacts({ certificate, sentAt }: CertificateProps) {
  const { subject, issuer, names, notBefore, notAfter, sha256 } = certificate;
  return (
    <dl className="facts">
      <Fact title="Subject">
        <MaskedText text={subject} />
      </Fact>
      <Fact title="Issuer">
        <MaskedText text={issuer} />
      </Fact>
      <Fact title="Names">
        <MaskedText text={names.join(", ") || "None"} />
      </Fact>
      <Fact title="Valid">
        {formatTime(notBefore)} to {formatTime(notAfter)} <ValidityBadge certificate={certificate} sentAt={sentAt} />
      </Fact>
      <Fact title="SHA-256">
        <code>{sha256}</code>
      </Fact>
    </dl>
  );
}
