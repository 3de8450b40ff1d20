import type { ReactNode } from "react";
import type { CrowdReport } from "walkon-client";

/** What a crowd is doing, against what it wants to be doing. */
export function Mix({ crowd }: { crowd: CrowdReport }): ReactNode {
  const { activities, members, mix } = crowd;
  const shareOf = (key: "wanted" | "running", value: number): string => {
    const total = activities.reduce((sum, activity) => sum + activity[key], 0);
    return `${total > 0 ? Math.round((100 * value) / total) : 0}%`;
  };
  return (
    <section>
      <h3>
        {members} members{mix && ` · ${mix}`}
      </h3>
      <table className="mix">
        <thead>
          <tr>
            <th colSpan={2}>Activity</th>
            <th>running</th>
            <th>wanted</th>
          </tr>
        </thead>
        <tbody>
          {activities.map(({ category, wanted, running }) => (
            <tr key={category}>
              <th>{category}</th>
              <td className="gauge">
                <i style={{ width: shareOf("running", running) }} />
                <b style={{ left: shareOf("wanted", wanted) }} />
              </td>
              <td>{shareOf("running", running)}</td>
              <td>{shareOf("wanted", wanted)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
